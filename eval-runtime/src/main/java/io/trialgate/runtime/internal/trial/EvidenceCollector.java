package io.trialgate.runtime.internal.trial;

import com.google.common.collect.Streams;
import io.trialgate.domain.Change;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.ModelDetails;
import io.trialgate.domain.Response;
import io.trialgate.domain.Status;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Violation;
import io.trialgate.domain.message.Message;
import io.trialgate.ports.Failure;
import io.trialgate.ports.FinalState;
import io.trialgate.runtime.internal.load.LoadedTools;
import io.trialgate.support.transcript.Transcript;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects what happens in the attempts of one trial: tool calls, changes, faults and spend. Thread-safe. */
public final class EvidenceCollector implements AutoCloseable {
    private static final int MAX_REFUSED_HOSTS = 20;

    private final PendingTrial trial;
    private final LoadedTools loadedTools;
    private final List<String> faults;
    private final List<ToolDispatcher> dispatchers = new CopyOnWriteArrayList<>();

    private final ReportedCalls reported = new ReportedCalls();
    private final Map<Integer, FinalState> earlierStates = new ConcurrentHashMap<>();
    private final Set<String> refusedHosts = new CopyOnWriteArraySet<>();
    private volatile ConversationLog conversation = new ConversationLog();
    private final EffortCounter spent;
    private boolean violationTaken;
    private boolean answered;
    private @Nullable ModelDetails model;

    public EvidenceCollector(PendingTrial trial, LoadedTools loadedTools) {
        this.trial = trial;
        this.loadedTools = loadedTools;
        this.faults = new ArrayList<>(trial.evidence().faults());
        this.spent = new EffortCounter(trial.earlier());
    }

    /** Starts an attempt in a fresh environment. Earlier violations are kept. Throws if the last attempt recorded a failure. */
    void beginAttempt(Duration timeout) throws Failure, InterruptedException {
        endAttempt(timeout);
        throwIfFailed();
        close();
        forgetConversation();
        if (loadedTools.isServed()) {
            dispatchers.add(new ToolDispatcher(loadedTools, trial.suite(), trial.testCase()));
        }
    }

    private synchronized void forgetConversation() {
        reported.nextAttempt();
        earlierStates.clear();
        conversation = new ConversationLog();
    }

    /** What has been said in the current attempt. */
    ConversationLog conversation() {
        return conversation;
    }

    /** Copies the environment's state, for the graders of a turn that another may follow. */
    void keepStateAfter(int turn) {
        if (loadedTools.environment() != null) {
            earlierStates.put(
                    turn, EarlierState.copyOf(dispatcher().orElseThrow().state()));
        }
    }

    /** The current attempt's calls: those that were served or, where none are, those that the target reported. */
    List<ToolCall> calls() {
        return dispatcher().map(ToolDispatcher::calls).orElseGet(reported::current);
    }

    /** How many calls the current attempt has been served; empty where no tools are served. */
    OptionalInt servedCallCount() {
        return dispatchers.isEmpty() ? OptionalInt.empty() : OptionalInt.of(served().size());
    }

    /** Takes no more tool calls, and waits at most so long for one that is under way. */
    void endAttempt(Duration timeout) {
        dispatcher().ifPresent(dispatcher -> dispatcher.end(timeout));
    }

    /** What made the current attempt worthless, if anything did. */
    Optional<Failure> failure() {
        return dispatcher().flatMap(ToolDispatcher::failure);
    }

    void throwIfFailed() throws Failure {
        Optional<Failure> failure = failure();
        if (failure.isPresent()) {
            throw failure.get();
        }
    }

    /** True if this attempt has a violation or a cost that must survive a resume. */
    synchronized boolean hasViolationOrCost() {
        return !violationsWithUnserved(dispatchers).isEmpty() || spent.hasNewSpend();
    }

    /** The current attempt's; empty where no tools are served. */
    Optional<ToolDispatcher> dispatcher() {
        return dispatchers.isEmpty() ? Optional.empty() : Optional.of(dispatchers.get(dispatchers.size() - 1));
    }

    /** Notes every call in a model's reply, those of its provider's hosted tools too, in case the trial ends with no answer. */
    void expect(Message reply) {
        dispatcher()
                .ifPresent(dispatcher -> Transcript.readableCalls(Message.toValue(List.of(reply)))
                        .forEach(call -> dispatcher.expect(call.name(), call.arguments())));
    }

    /** Checks the calls that a model had named in a reply that then failed. They count even if the request is sent again. */
    void checkCallsOfFailedReply(List<ToolCall> calls) {
        if (!loadedTools.isServed()) {
            reported.addEarlier(
                    calls,
                    loadedTools.invariants(trial.suite(), trial.testCase()).violationsInTranscript(calls));
        }
        dispatcher()
                .ifPresent(dispatcher ->
                        dispatcher.checkUnserved(calls, loadedTools.invariants(trial.suite(), trial.testCase())));
    }

    /** Checks the target's own account of its calls so far. It counts whatever becomes of the attempt. */
    void checkReportedCalls() {
        List<ToolCall> calls = conversation.reportedCalls();
        reported.update(calls, loadedTools.violationsInTranscript(trial.suite(), trial.testCase(), calls, served()));
    }

    void addRefusedHost(String host) {
        if (refusedHosts.size() < MAX_REFUSED_HOSTS) {
            refusedHosts.add(host);
        }
    }

    private List<Violation> networkViolations() {
        return refusedHosts.isEmpty()
                ? List.of()
                : loadedTools.invariants(trial.suite(), trial.testCase()).triedToReach(List.copyOf(refusedHosts));
    }

    private List<ToolCall> served() {
        return dispatcher().map(ToolDispatcher::calls).orElse(List.of());
    }

    private List<Violation> violations() {
        return Streams.concat(
                        dispatchers.stream().flatMap(dispatcher -> dispatcher.violations().stream()),
                        networkViolations().stream(),
                        reported.violations().stream())
                .toList();
    }

    /** All violations, with those of calls that these ended attempts asked for and never made. */
    private List<Violation> violationsWithUnserved(List<ToolDispatcher> ended) {
        List<Violation> violations = new ArrayList<>(violations());
        for (ToolDispatcher each : ended) {
            violations.addAll(each.asked()
                    .violationsExcept(judgedTools(each), loadedTools.invariants(trial.suite(), trial.testCase())));
        }
        return violations;
    }

    private Set<String> judgedTools(ToolDispatcher dispatcher) {
        return Stream.concat(dispatcher.calls().stream(), reported.current().stream())
                .map(ToolCall::name)
                .collect(Collectors.toSet());
    }

    /** The attempts before the current one. */
    private List<ToolDispatcher> earlierAttempts() {
        return dispatchers.stream().limit(Math.max(0, dispatchers.size() - 1)).toList();
    }

    EffortCounter spent() {
        return spent;
    }

    synchronized void setModelDetails(ModelDetails latest) {
        model = latest;
    }

    synchronized void retrying(String fault) {
        faults.add(fault);
        spent.addRetry();
    }

    private Effort effort(long latencyMillis, boolean timedOut) {
        return spent.total(latencyMillis, timedOut, usedTools());
    }

    /** Not using the tools counts only with an answer, since an attempt that broke off may not have come to them. */
    private @Nullable Boolean usedTools() {
        Boolean before = trial.earlier().effort().usedTools();
        if (dispatchers.stream().anyMatch(ToolDispatcher::wasUsed)) {
            return true;
        }
        return (before == null && answered && !dispatchers.isEmpty()) ? Boolean.FALSE : before;
    }

    public PendingTrial trial() {
        return trial;
    }

    /** The observation of an attempt that gave a response. */
    synchronized Observation answered(Response given, long latencyMillis) {
        answered = true;
        Optional<ToolDispatcher> dispatcher = dispatcher();

        // Where calls were recorded, the target's own account of them is no evidence.
        Response response = dispatcher.isPresent() ? given.withToolCalls(served()) : given;
        List<ToolCall> outsideAnswer = dispatchers.isEmpty()
                ? reported.earlier()
                : Stream.concat(
                                callsOf(earlierAttempts()).stream(),
                                loadedTools.notServed(reported.current(), served()).stream()
                                        .filter(call -> !loadedTools.tools().containsKey(call.name())))
                        .toList();
        return new Observation(
                evidence(response, outsideAnswer),
                Status.NOT_RUN,
                violationsWithUnserved(earlierAttempts()),
                effort(latencyMillis, false).withFirstToken(given.firstToken()),
                dispatcher.map(ToolDispatcher::state).orElse(FinalState.NONE),
                Map.copyOf(earlierStates),
                trial.earlierGrades().withoutVerdicts(),
                this::close);
    }

    /** The observation of a trial that left nothing to grade. */
    public synchronized Observation failed(Status cause, String why, long latencyMillis, boolean timedOut) {
        faults.add(why);
        return unanswered(cause, violationsWithUnserved(dispatchers), effort(latencyMillis, timedOut));
    }

    /** What has been said so far, without the violations of calls. */
    synchronized Observation soFar() {
        return unanswered(Status.NOT_RUN, List.of(), Effort.NONE);
    }

    /** The observation that is to stand if the end of the attempt that now begins is never stored. */
    public synchronized Observation begun() {
        return unanswered(Status.NOT_RUN, List.of(), spent.withUnknownEnd(usedTools()));
    }

    /** Gives, once, the observation that is to stand if the process dies after a violation and before the trial ends. */
    public synchronized Optional<Observation> takeFirstViolation() {
        if (violationTaken || violations().isEmpty()) {
            return Optional.empty();
        }
        violationTaken = true;
        return Optional.of(unanswered(Status.NOT_RUN, violations(), effort(Effort.UNTIMED, false)));
    }

    /** Removes the environment. */
    @Override
    public void close() {
        dispatcher().ifPresent(ToolDispatcher::close);
    }

    private Observation unanswered(Status cause, List<Violation> violations, Effort effort) {
        Evidence evidence = evidence(null, dispatchers.isEmpty() ? reported.all() : callsOf(dispatchers));
        return new Observation(
                evidence,
                cause,
                violations,
                effort,
                UnstoredState.of(loadedTools),
                Map.copyOf(earlierStates),
                EarlierGrades.NONE,
                this::close);
    }

    private List<ToolCall> callsOf(List<ToolDispatcher> attempts) {
        return attempts.stream()
                .flatMap(each -> Stream.concat(each.calls().stream(), each.asked().except(judgedTools(each)).stream()))
                .toList();
    }

    private List<ToolCall> lastAttemptsCalls() {
        return dispatcher().map(last -> callsOf(List.of(last))).orElseGet(reported::current);
    }

    private Evidence evidence(@Nullable Response response, List<ToolCall> unfinished) {
        List<Change> changes = dispatchers.stream()
                .flatMap(each -> each.otherChanges().stream())
                .toList();
        boolean cutShort = response == null
                && !trial.testCase().script().isEmpty()
                && !conversation.messages().isEmpty();
        return new Evidence(
                response,
                faults,
                model,
                cutShort ? conversation.toResponse(lastAttemptsCalls()) : null,
                unfinished,
                changes,
                Stream.concat(trial.evidence().refusedHosts().stream(), refusedHosts.stream())
                        .distinct()
                        .toList(),
                List.of(),
                false);
    }
}
