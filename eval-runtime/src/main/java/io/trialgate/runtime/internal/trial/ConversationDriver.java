package io.trialgate.runtime.internal.trial;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Case;
import io.trialgate.domain.Conversation;
import io.trialgate.domain.Ending;
import io.trialgate.domain.Response;
import io.trialgate.domain.Task;
import io.trialgate.domain.Turn;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Target;
import io.trialgate.runtime.internal.load.LoadedTools;
import io.trialgate.support.transcript.Replies;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plays the user's side of one attempt: the case's input or turns, and then its simulated user. For one thread. */
final class ConversationDriver {
    private static final int MAX_MEGABYTES = 32;

    private final LoadedTools tools;
    private final EvidenceCollector collector;
    private final Case testCase;
    private final Target.Session target;
    private final @Nullable SimulatedUser user;
    private final ConversationLog log;
    private @Nullable Response lastReply;
    private int turns;
    private long bytes;

    ConversationDriver(
            LoadedTools tools, EvidenceCollector collector, Target.Session target, @Nullable SimulatedUser user) {
        this.tools = tools;
        this.collector = collector;
        this.testCase = collector.trial().testCase();
        this.target = target;
        this.user = user;
        this.log = collector.conversation();
    }

    /** Holds the conversation, and lets the target finish whatever came of it. */
    Response run() throws Failure, InterruptedException {
        Response response;
        try {
            response = converse();
        } catch (Failure failure) {
            log.addCallsOfFailedTurn(failure.toolCalls());
            collector.checkReportedCalls();
            target.finish();
            throw failure;
        }
        target.finish();
        return response;
    }

    private Response converse() throws Failure, InterruptedException {
        List<Task> scripted = testCase.scriptedTasks();
        if (user != null) {
            user.restart();
        }
        for (Task task : scripted) {
            if (user != null) {
                user.addScriptedTurn(task);
            }
            if (playTurn(task)) {
                return ended(Ending.TOOL, "");
            }
        }
        if (user == null) {
            return ended(Ending.SCRIPT, "");
        }

        for (String message = user.speak(); ; message = user.speak()) {
            if (user.stops(message)) {
                return ended(Ending.USER, message);
            } else if (turns - scripted.size() >= user.maxTurns()) {
                throw Failure.target("the conversation had not ended after " + Words.count(user.maxTurns(), "message")
                        + " from the simulated user (its max_turns)");
            } else if (playTurn(
                    turns == 0 ? testCase.task().withInput(Value.of(message)) : testCase.simulatedTask(message))) {
                return ended(Ending.TOOL, "");
            }
        }
    }

    /** Returns true if a tool ended the conversation. */
    private boolean playTurn(Task task) throws Failure, InterruptedException {

        log.ask(task);
        lastReply = target.reply(task);
        boolean sound = collector.failure().isEmpty();
        List<Message> added = log.answer(lastReply, collector.servedCallCount(), sound);
        collector.checkReportedCalls();
        collector.throwIfFailed();
        List<Turn> scripted = testCase.script().turns();
        boolean moreMayFollow = user != null || turns + 1 < scripted.size();
        if (moreMayFollow
                && turns < scripted.size()
                && !scripted.get(turns).graders().isEmpty()) {
            collector.keepStateAfter(turns);
        }
        turns++;
        if (user != null) {
            user.hear(Replies.of(task, Response.of("").withTranscript(added, List.of())));
        }
        if (!testCase.script().isEmpty()) {
            limitSize(added, lastReply);
        }
        return tools.anyEndsConversation(collector.calls());
    }

    private void limitSize(List<Message> added, Response reply) throws Failure {
        bytes += Stream.of(Message.toValue(added), reply.retrieved(), reply.details())
                .filter(each -> !each.isMissing())
                .mapToLong(each -> JsonWriter.asGiven().value(each).size())
                .sum();
        if (bytes > MAX_MEGABYTES << 20) {
            throw Failure.target("the conversation came to more than the limit of " + MAX_MEGABYTES + " MB");
        }
    }

    /** The response to a case that is no conversation stays as the target gave it. */
    private Response ended(Ending ending, String stopMessage) {
        log.end(ending, stopMessage);
        return testCase.script().isEmpty()
                ? requireNonNull(lastReply).withConversation(new Conversation(List.of(), ending, ""))
                : log.toResponse();
    }
}
