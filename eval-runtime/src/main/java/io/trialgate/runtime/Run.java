package io.trialgate.runtime;

import io.trialgate.domain.Exposure;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.RunDetails;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.ResultPhrases;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.runtime.internal.records.ExampleTrials;
import io.trialgate.runtime.internal.records.ExposureRecorder;
import io.trialgate.runtime.internal.records.RunState;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.store.BaselineFile;
import io.trialgate.store.OutcomeCodec;
import io.trialgate.store.RegradeSource;
import io.trialgate.store.StoredRun;
import io.trialgate.store.TrialJson;
import io.trialgate.support.io.OutputFile;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One execution of a manifest, as it stands in the store. */
public final class Run {
    private static final int EXAMPLES = 5;

    private final StoredRun stored;
    private final Clock clock;
    private final RunState state;

    Run(StoredRun stored) {
        this(stored, Clock.systemUTC());
    }

    Run(StoredRun stored, Clock clock) {
        this.clock = clock;
        this.stored = stored;
        this.state = new RunState(stored);
    }

    /** The run's id, by which {@link Trialgate#find(String)} finds it again. */
    public String id() {
        return stored.record().id();
    }

    /** When it began. */
    public Instant started() {
        return stored.record().started();
    }

    /** The name that {@link RunOptions#label} gave it. A regrade has its source's, unless it was given one. */
    public Optional<String> label() {
        return details().label();
    }

    /** The paths that {@link Eval.Builder#set} or a matrix overrode, with their values. Secrets and cases' text are withheld. */
    public Map<String, Value> settings() {
        return details().settings();
    }

    /** Its label and settings, with the target's model and the branch and commit that were checked out. */
    public RunDetails details() {
        return stored.record().details();
    }

    /** The cases, target, graders and rules that it measured. */
    public Manifest manifest() {
        return stored.record().manifest();
    }

    /** What the gate decided. */
    public Decision decision() {
        return outcome().decision();
    }

    /** The figures of each suite, and the reasons for the decision. Of a run that is still going, as they stand now. */
    public Outcome outcome() {
        return state.outcome();
    }

    /** Why the run did not reach its end; empty if it did. */
    public Optional<String> stopped() {
        return state.stopped();
    }

    /** False while it is going, and if it died before it could store a result. */
    public boolean hasEnded() {
        return state.result().isPresent();
    }

    /** The run or file that it was compared with. */
    public Optional<String> baseline() {
        return state.baseline();
    }

    /** True if it only tried a few cases. Its decision is then a fail if it had a critical failure, and otherwise ungated. */
    public boolean isTry() {
        return stored.record().isTry();
    }

    /** The id of the run whose evidence it graded, if it is a regrade. */
    public Optional<String> regradeOf() {
        return Optional.ofNullable(stored.record().regradeSource()).map(RegradeSource::source);
    }

    /** How many trials stay pending because reviewers disagree, by the labels that the decision counts. */
    public int disputedTrials() {
        return stored.disputedTrials();
    }

    /** True if people have labelled pending grades since the run was decided. {@link Trialgate#gate} takes their labels in. */
    public boolean hasNewerReviews() {
        return stored.hasNewerReviews();
    }

    /** The models that the provider said were answering; {@code unknown} stands for replies that did not say. */
    public List<String> modelRevisions() {
        return state.result().map(result -> result.revisions().target()).orElse(List.of());
    }

    /** The models that the provider said were judging. */
    public List<String> judgeRevisions() {
        return state.result().map(result -> result.revisions().judges()).orElse(List.of());
    }

    /** Who started it, in which CI job and region, with which API and libraries, and where it was stored. */
    public Value context() {
        return stored.record().context();
    }

    /** What the manifest could not identify, suites that changed under an unchanged version, and tools that no trial called. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>(stored.record().notes());
        state.result().ifPresent(result -> notes.addAll(result.notes()));
        return List.copyOf(notes);
    }

    /** The suites that were left out, wholly or but for their critical cases. */
    public List<SuitePlan> leftOut() {
        return stored.record().plans().stream()
                .filter(plan -> plan.extent() != SuitePlan.Extent.WHOLE)
                .toList();
    }

    /** Every trial, in the order of the cases, read from the store as the stream is used. */
    public Stream<TrialRecord> trials() {
        return trials(new TrialFilter());
    }

    /** The trials that the filter selects, in the order of their cases. */
    public Stream<TrialRecord> trials(TrialFilter filter) {
        return filter.read(stored);
    }

    /** A few trials that show why it did not pass: critical ones, then regressions, other failures and unresolved ones. */
    public List<TrialRecord> examples() {
        return ExampleTrials.of(state, EXAMPLES);
    }

    /**
     * Returns only if the run finished and its decision is a pass. A quick run's early pass is one.
     *
     * @throws AssertionError with the reasons, also for {@code inconclusive} and {@code ungated}
     */
    public Run requirePass() {
        if (decision() == Decision.PASS && stopped().isEmpty()) {
            return this;
        }
        StringBuilder message =
                new StringBuilder(manifest().eval() + " did not pass: the decision is " + Words.of(decision()));
        stopped().ifPresent(why -> message.append("\n  the run stopped early: ").append(why));
        if (isTry()) {
            message.append("\n  a try decides nothing; run the eval");
        } else if (decision() == Decision.UNGATED) {
            message.append("\n  a capability suite with no rule only reports; add a rule to gate on it");
        }
        outcome().reasons().stream()
                .filter(reason -> reason.decision() != Decision.PASS)
                .forEach(reason -> message.append("\n  ").append(reason.text()));
        examples()
                .forEach(trial -> message.append("\n    ")
                        .append(trial.name())
                        .append(": ")
                        .append(trial.cause()));
        ResultPhrases.earlyStop(outcome())
                .forEach(sentence -> message.append("\n  ").append(sentence));
        throw new AssertionError(message.toString());
    }

    /** Writes a baseline to commit: ids, digests and scores in a stable order, and no text. */
    public void export(Writer out) throws IOException {
        stored.record().refuseIfTry("be exported");
        refuseIfEarly("be exported as a baseline");
        BaselineFile.write(
                manifest(), Totals.scores(stored), Totals.gateOf(stored).comparedTimes(), out);
    }

    /** Its suites' cases, as they were then. */
    public KeptCases cases() {
        stored.record().refuseIfTry("be exported");
        return new KeptCases(stored, new ExposureRecorder(clock, Exposure.Kind.EXPORT, null), false, false);
    }

    /** The results, as {@code trialgate show --json} prints them. */
    public Value toValue() {
        Value.Builder json = details()
                .addTo(Value.object().put("run", id()).put("eval", manifest().eval()))
                .put("started", started().toString())
                .put(
                        "ended",
                        state.result().map(result -> result.ended().toString()).orElse(null))
                .put("stopped", stopped().orElse(null))
                .put("baseline", baseline().orElse(null))
                .put("regrade_of", regradeOf().orElse(null))
                .put("try", isTry() ? Value.TRUE : Value.MISSING)
                .put("disputed", disputedTrials() > 0 ? Value.of(disputedTrials()) : Value.MISSING)
                .put("newer_reviews", hasNewerReviews() ? Value.TRUE : Value.MISSING)
                .put("model_revisions", modelRevisions().isEmpty() ? Value.MISSING : Value.from(modelRevisions()))
                .put("judge_revisions", judgeRevisions().isEmpty() ? Value.MISSING : Value.from(judgeRevisions()))
                .put("context", context())
                .put("digests", Value.from(manifest().digests()));
        return OutcomeCodec.write(json, outcome())
                .put("notes", Value.from(notes()))
                .build();
    }

    /** A trial, as {@code trialgate trials --json} prints it. */
    public static Value toValue(TrialRecord trial) {
        return TrialJson.of(trial);
    }

    void refuseIfEarly(String use) {
        if (outcome().isEarly()) {
            throw new InvalidInputException("run " + id() + " is a quick run that did not run every case, so it cannot "
                    + use + "; finish it with --resume " + id());
        }
    }

    StoredRun stored() {
        return stored;
    }

    RunState state() {
        return state;
    }

    /**
     * Writes a report in the format that the file's extension implies, such as {@code report.html} or {@code summary.md}.
     *
     * @throws InvalidInputException if no installed format has that extension
     * @throws java.io.UncheckedIOException if the file cannot be written
     */
    public void report(Path file) {
        Reports reports = new Reports(stored.runStore(), Plugins.installed());
        String format = reports.requireFormatOf(file);
        OutputFile.write(file, out -> reports.write(this, format, out));
    }
}
