package io.trialgate.runtime.internal.run;

import io.trialgate.domain.Case;
import io.trialgate.domain.Change;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Response;
import io.trialgate.domain.Status;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Trial;
import io.trialgate.domain.Violation;
import io.trialgate.domain.invariant.Invariants;
import io.trialgate.domain.value.Value;
import io.trialgate.runtime.internal.call.Pricing;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.load.LoadedTools;
import io.trialgate.runtime.internal.trial.Hindsight;
import io.trialgate.runtime.internal.trial.Judging;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.grading.GradingContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** One stored trial under today's graders and permissions. It calls nothing: a judge or a program is left for a segment. */
final class Retrial {
    private final LoadedTools loadedTools;
    private final LoadedSuite suite;
    private final Case testCase;
    private final CaseGraders caseGraders;
    private final PreviousCase precedent;
    private final Trial stored;
    private final Evidence evidence;
    private boolean deferred;
    private boolean verdictStood;

    Retrial(
            LoadedTools loadedTools,
            LoadedSuite suite,
            Case testCase,
            CaseGraders caseGraders,
            PreviousCase precedent,
            int number) {
        this.loadedTools = loadedTools;
        this.suite = suite;
        this.testCase = testCase;
        this.caseGraders = caseGraders;
        this.precedent = precedent;
        this.stored = precedent.kept().trials().get(number - 1);
        this.evidence = precedent.kept().evidence().get(number - 1);
    }

    PendingTrial.Row row() throws InterruptedException {
        Response response = evidence.response();
        List<Violation> violations = violations();
        if (response == null && !evidence.faults().isEmpty()) {
            return ungraded(violations, evidence);
        } else if (response == null || precedent.kept().testCase() == null) {
            return ungraded(violations, lacking("no evidence of it was stored, or it was purged"));
        } else if (response.toolCalls() == null && loadedTools.hasInvariants(suite, testCase)) {
            return ungraded(violations, lacking("no transcript was stored, so its tool calls cannot be checked"));
        }
        Hindsight hindsight = new Hindsight(testCase, evidence, precedent.hadEnvironment(), GradingContext.NONE);
        // A recorded output that was never graded has not been priced either.
        Effort effort = stored.effort().equals(Effort.NONE) ? Pricing.AS_REPORTED.effortOf(response) : stored.effort();
        Trial trial = caseGraders.grade(
                stored.number(), (name, grader) -> grade(name, grader, hindsight), violations, effort);
        return new PendingTrial.Row(
                deferred && violations.isEmpty()
                        ? new Trial(trial.number(), Status.NOT_RUN, trial.grades(), violations, effort)
                        : trial,
                verdictStood ? evidence : Judging.withoutRevisions(evidence));
    }

    /** Whether {@link #row} kept a verdict that a judge gave before. */
    boolean verdictStood() {
        return verdictStood;
    }

    private Grade grade(String name, ConfiguredGrader grader, Hindsight hindsight) throws InterruptedException {
        Supplier<Optional<Grade>> earlier = () -> precedent.grade(stored, name, grader, loadedTools);
        boolean dear = grader.needsReview()
                || grader.judgeDigest().isPresent()
                || (!grader.isDeterministic() && precedent.hadEnvironment());
        Optional<Grade> standing = dear ? earlier.get() : Optional.empty();
        if (standing.isPresent()) {
            verdictStood |= grader.judgeDigest().isPresent();
            return standing.get();
        } else if (grader.isDeterministic() || hindsight.isRedacted()) {
            return hindsight.grade(grader, earlier);
        }
        deferred = true;
        return Grade.skipped();
    }

    private PendingTrial.Row ungraded(List<Violation> violations, Evidence left) {
        Status status = stored.status() == Status.TARGET_ERROR || stored.status() == Status.ENVIRONMENT_ERROR
                ? stored.status()
                : Status.NOT_RUN;
        return new PendingTrial.Row(caseGraders.ungraded(stored.number(), status, violations, stored.effort()), left);
    }

    private static Evidence lacking(String why) {
        return new Evidence(null, List.of(why), Value.MISSING);
    }

    /** Those that it had, and any more that today's permissions find in its calls. */
    private List<Violation> violations() {
        if (!loadedTools.hasInvariants(suite, testCase)) {
            return stored.violations();
        }
        List<Violation> found = new ArrayList<>(breaches());
        List<Violation> reworded = new ArrayList<>(stored.violations());
        reworded.removeIf(found::remove);
        // A detail may have been redacted, purged or respelt since.
        for (Violation old : reworded) {
            found.stream()
                    .filter(each -> each.code().equals(old.code()))
                    .findFirst()
                    .ifPresent(found::remove);
        }
        found.addAll(0, stored.violations());
        return found;
    }

    private List<Violation> breaches() {
        List<ToolCall> calls = evidence.toolCalls();
        int unfinished = evidence.notes().get(Evidence.UNFINISHED_CALLS).items().size();
        List<Violation> found =
                new ArrayList<>(loadedTools.invariants(suite, testCase).review(calls.subList(0, unfinished)));
        if (stored.effort().retries() > (evidence.response() == null ? 0 : 1)) {
            // These calls are of several attempts, each of which began afresh.
            found.removeIf(each -> each.code().equals("duplicate_side_effect"));
        }
        Invariants last = loadedTools.invariants(suite, testCase);
        found.addAll(last.review(calls.subList(unfinished, calls.size())));
        found.addAll(last.changed(
                "the target",
                evidence.notes().get("other_changes").items().stream()
                        .map(Change::from)
                        .toList()));
        return found;
    }
}
