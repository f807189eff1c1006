package io.trialgate.runtime.internal.records;

import com.google.common.base.Suppliers;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.JudgeResult;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.Reason;
import io.trialgate.store.CalibrationFolder;
import io.trialgate.store.ModelRevisions;
import io.trialgate.store.RegradeSource;
import io.trialgate.store.RunResult;
import io.trialgate.store.StoredRun;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** A stored run as it stood when this was made, whether or not it had ended. Thread-safe. */
public final class RunState {
    private final StoredRun stored;
    private final Optional<RunResult> result;
    private final Supplier<Outcome> outcome;

    public RunState(StoredRun stored) {
        this.stored = stored;
        this.result = stored.result();
        this.outcome = Suppliers.memoize(() -> result.map(RunResult::outcome)
                .orElseGet(() -> Totals.of(stored, BaselineSource.NONE, null).decide(stored)));
    }

    public StoredRun stored() {
        return stored;
    }

    public Manifest manifest() {
        return stored.record().manifest();
    }

    /** Empty if the run has not ended. */
    public Optional<RunResult> result() {
        return result;
    }

    /** The stored outcome, or the one that the rows give so far. */
    public Outcome outcome() {
        return outcome.get();
    }

    /** Why the run did not reach its end; empty if it did. */
    public Optional<String> stopped() {
        return result.isEmpty() ? Optional.of(RunResult.UNFINISHED) : result.map(RunResult::stopped);
    }

    public Optional<String> baseline() {
        return result.map(RunResult::baseline);
    }

    /** The judges that the decision rests on and that have no stored calibration. */
    public List<JudgeResult> uncalibratedJudges(CalibrationFolder calibrations) {
        return outcome().judges().stream()
                .filter(judge ->
                        judge.decides() && calibrations.of(judge.digest()).isEmpty())
                .toList();
    }

    public String id() {
        return stored.record().id();
    }

    /** The id of the run that called the target: this one, unless it is a regrade. */
    public String origin() {
        RegradeSource link = stored.record().regradeSource();
        return link == null ? id() : link.origin();
    }

    /** The models that answered and judged in any segment. */
    public ModelRevisions revisions() {
        return stored.results().stream().map(RunResult::revisions).reduce(ModelRevisions.NONE, ModelRevisions::and);
    }

    /** True if an earlier result of the run failed and the current one does not. A failed maximum, such as of errors, is ignored since a resume can cure it; so is a quick run's estimate that the whole run has corrected. */
    public boolean isOverturned() {
        return outcome().decision() != Decision.FAIL
                && stored.results().stream()
                        .anyMatch(earlier -> earlier.outcome().reasons().stream()
                                .anyMatch(reason -> isLastingFailure(reason, earlier)));
    }

    /** True if this was an early result, and the other cases have since answered the same question. */
    private boolean isSuperseded(RunResult earlier) {
        Outcome now = outcome();
        return earlier.outcome().isEarly()
                && !now.isEarly()
                && Objects.equals(earlier.baseline(), baseline().orElse(null))
                && (now.decision() == Decision.PASS
                        || now.suites().stream()
                                .allMatch(suite -> suite.unresolved().count() == 0));
    }

    private boolean isLastingFailure(Reason reason, RunResult earlier) {
        Reason.Measure measure = reason.measure();
        boolean estimated = isSuperseded(earlier) && reason.topic() != Reason.Topic.JUDGE;
        return reason.decision() == Decision.FAIL
                && (measure == null
                        || (!estimated && (measure.isMinimum() || reason.topic() == Reason.Topic.BASELINE)));
    }
}
