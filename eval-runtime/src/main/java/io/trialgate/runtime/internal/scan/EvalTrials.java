package io.trialgate.runtime.internal.scan;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.CaseSource;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.trial.EarlierGrades;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.runtime.internal.trial.StoredEvidence;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The trials that an eval asks for, with the outputs that were recorded for them, if any. */
public class EvalTrials implements TrialOrigin {
    private final LoadedEval eval;
    private final Supplier<Value> reportedIdentity;
    private final StoredEvidence stored;
    private final int firstStage;

    /** {@code reportedIdentity} asks the target which build it is, or gives a missing value. */
    public EvalTrials(LoadedEval eval, Supplier<Value> reportedIdentity) {
        this.eval = eval;
        this.reportedIdentity = reportedIdentity;
        this.stored = new StoredEvidence(eval.loadedTools(), eval.target().pricing());
        this.firstStage =
                eval.suites().stream().mapToInt(LoadedSuite::stage).min().orElse(0);
    }

    @Override
    public void check(LoadedSuite suite, CaseSource.Entry entry) {
        List<Evidence> recorded = entry.recorded();
        if (suite.trials() > 0 && recorded.size() > suite.trials()) {
            throw new IllegalArgumentException(
                    "it has " + recorded.size() + " recorded trials, and its suite says trials: " + suite.trials());
        } else if (eval.loadedTools().needsTranscript(suite, entry.testCase())
                && recorded.stream()
                        .map(Evidence::response)
                        .anyMatch(each -> each != null && each.toolCalls() == null)) {
            throw new IllegalArgumentException(
                    "it has no transcript, so its tools and permissions cannot be checked; record its 'messages'");
        }
        checkArgument(
                entry.testCase().script().userInstructions() == null || eval.user() != null || !eval.whole(),
                "it has user_instructions, and the eval has no 'simulated_user', such as simulated_user: {type: openai, model: …}."
                        + " If that column is not meant for one, give the suite 'map: {user_instructions: []}'");
        eval.target().check(entry.testCase());
    }

    @Override
    public List<PendingTrial> trials(
            LoadedSuite suite, int batch, CaseLabel label, CaseSource.Entry entry, CaseGraders graders) {
        List<Evidence> recorded = entry.recorded();
        int count = Math.max(1, Math.max(suite.trials(), recorded.size()));
        List<PendingTrial> trials = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            trials.add(new PendingTrial(
                    suite,
                    batch,
                    label,
                    entry.testCase(),
                    graders,
                    graders.notRun(i + 1),
                    i < recorded.size() ? recorded.get(i) : Evidence.NONE,
                    EarlierGrades.NONE));
        }
        return trials;
    }

    @Override
    public StoredEvidence storedEvidence() {
        return stored;
    }

    @Override
    public boolean canObserve(Evidence soFar) {
        return eval.target().isLive() || stored.canObserve(soFar);
    }

    /** A later stage is graded only if the earlier ones have not failed. */
    @Override
    public boolean gradesAtOnce(LoadedSuite suite) {
        return suite.stage() == firstStage;
    }

    @Override
    public Value describeTarget(Value recorded) {
        return ManifestParts.target(eval, reportedIdentity.get()).toBuilder()
                .put("recorded", eval.target().recording() == null ? Value.MISSING : recorded)
                .build();
    }

    @Override
    public Value targetHarness() {
        return eval.target().harness();
    }

    @Override
    public Value suiteHarness(LoadedSuite suite) {
        return suite.harness();
    }
}
