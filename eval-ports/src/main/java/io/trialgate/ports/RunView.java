package io.trialgate.ports;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.RunDetails;
import io.trialgate.domain.Trial;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.health.CheckReport;
import io.trialgate.domain.release.ReleaseFacts;
import io.trialgate.domain.value.Value;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/**
 * A stored run as a {@link Reporter} sees it. It never gives the text of a holdout or a restricted case. Streams read
 * the store as they are used, in the order of the cases, and can be asked for again.
 */
public interface RunView {
    String id();

    Instant started();

    /** Its label, settings, model, branch and commit. */
    RunDetails details();

    Manifest manifest();

    Outcome outcome();

    /** Why it has not run to its end; empty if it has. */
    Optional<String> stopped();

    /** Whether people have labelled pending trials since it was decided. Nothing here counts those labels. */
    default boolean hasNewerReviews() {
        return false;
    }

    /** How many trials stay pending because reviewers disagree. */
    default int disputedTrials() {
        return 0;
    }

    /** The run or file that it was compared with. */
    Optional<String> baseline();

    /** The models that the provider said were answering. */
    List<String> modelRevisions();

    /** The same of its judges. */
    List<String> judgeRevisions();

    /** Who started it, where and with what. Runs from earlier releases have fewer keys. */
    Value context();

    /** What the manifest could not identify. */
    List<String> notes();

    /** What an approver should know of it. Its cases are compared with its baseline's, if that is a run in the same store. */
    default ReleaseFacts facts() {
        return ReleaseFacts.of(manifest(), modelRevisions(), List.of());
    }

    /** The newest check of the same cases and graders, if the store has one. */
    default Optional<CheckReport> health() {
        return Optional.empty();
    }

    /** The suites that were left out, wholly or but for their critical cases. */
    List<SuitePlan> leftOut();

    /** A suite's statuses, scores and times with no text, which is much quicker to read than {@link #trials}. */
    Stream<CaseResult> results(String suite);

    /** Every trial. */
    Stream<TrialRecord> trials();

    /** Some of a suite's trials. Text is read only for those that are wanted. */
    Stream<TrialRecord> trials(String suite, BiPredicate<CaseLabel, Trial> wanted);

    /** A few trials that show why it did not pass. */
    List<TrialRecord> examples();

    /**
     * Tells whether a suite's case did worse than in the baseline. If the baseline has changed or gone since, it knows
     * only the cases that the outcome names. Making it can read both runs, so ask once.
     */
    BiPredicate<String, CaseResult> regressed();

    /**
     * The baseline's trials of some of a suite's cases: those of the same suite, and then those of any other. There are
     * none unless the baseline is a run in the same store, and none of a case whose text this run withholds.
     */
    Stream<TrialRecord> baselineTrials(String suite, Set<String> ids);
}
