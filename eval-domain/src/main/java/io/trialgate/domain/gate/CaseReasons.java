package io.trialgate.domain.gate;

import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Trial;
import io.trialgate.domain.gate.Reason.Remedy;
import io.trialgate.domain.gate.Reason.Topic;
import io.trialgate.domain.gate.SuitePlan.Extent;
import io.trialgate.domain.internal.results.CriticalResults;
import io.trialgate.domain.internal.results.IdSet;
import io.trialgate.domain.internal.results.Slice;
import io.trialgate.domain.internal.results.SuiteTally.CaseOutcome;
import io.trialgate.domain.internal.results.Tally;
import io.trialgate.domain.results.CaseIds;
import io.trialgate.domain.value.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The gate's reasons that come from counts and never from averages: missing suites, critical failures, required cases.
 */
record CaseReasons(Plan plan, Tally tally) {
    List<Reason> of(RequiredKinds rule) {
        return rule.kinds().stream().map(this::presence).toList();
    }

    List<Reason> of(RequiredCases rule) {
        List<Reason> reasons = new ArrayList<>();
        Set<String> unseen = new HashSet<>(rule.ids());
        for (SuitePlan suite : plan.named(rule.suite())) {
            IdSet ran = new IdSet();
            IdSet failing = new IdSet();
            IdSet unresolved = new IdSet();
            for (String id : rule.ids()) {
                CaseOutcome fate = tally.suite(suite.name()).outcome(id);
                if (fate != null && fate != CaseOutcome.RETIRED) {
                    unseen.remove(id);
                    ran.add(id);
                    if (fate != CaseOutcome.PASSED) {
                        (fate == CaseOutcome.FAILED ? failing : unresolved).add(id);
                    }
                }
            }
            long cases = ran.toIds().count();
            if (cases > 0) {
                reasons.add(allPass(
                        Topic.THRESHOLD,
                        suite.name(),
                        Words.count(cases, "required case"),
                        failing.toIds(),
                        unresolved.toIds(),
                        ""));
            }
        }
        if (!unseen.isEmpty() && plan.runsInFull(rule.suite())) {
            IdSet missing = new IdSet();
            unseen.forEach(missing::add);
            String text = Words.count(unseen.size(), "required case") + " did not run, being unknown or retired";
            reasons.add(new Reason(
                    Topic.THRESHOLD,
                    Decision.INCONCLUSIVE,
                    rule.suite(),
                    text,
                    missing.toIds(),
                    Remedy.EDIT_EVAL,
                    null));
        }
        return reasons;
    }

    /** The checks of a suite that apply whatever the gate's rules are. */
    List<Reason> of(SuitePlan suite, boolean mustPassInFull) {
        String name = suite.name();
        Slice whole = tally.suite(name).whole();
        CriticalResults criticals = tally.suite(name).criticals();
        List<Reason> reasons = new ArrayList<>();
        CriticalResults.Example first = criticals.first();
        if (first != null) {
            reasons.add(criticalFailure(name, first, criticals));
        } else if (suite.extent() == Extent.TRIED) {
            return reasons;
        } else if (criticals.endUnknown().count() > 0) {
            reasons.add(endUnknown(name, criticals.endUnknown()));
        } else if (criticals.cases() > 0) {
            reasons.add(allPass(
                    Topic.CRITICAL,
                    name,
                    Words.count(criticals.cases(), "critical case"),
                    CaseIds.NONE,
                    criticals.unresolved(),
                    ""));
        }
        if (suite.extent() != Extent.WHOLE) {
            return reasons;
        }
        if (whole.cases() == 0) {
            reasons.add(completeness(Decision.INCONCLUSIVE, name, name + ": there are no cases", Remedy.EDIT_EVAL));
        } else if (mustPassInFull && criticals.cases() < whole.cases()) {
            reasons.add(allPass(
                    Topic.THRESHOLD,
                    name,
                    Words.count(whole.cases(), "case"),
                    whole.failing(),
                    whole.unresolved(),
                    ", and with no rule on its pass rate or score the suite must pass in full"));
        }
        return reasons;
    }

    private Reason presence(SuiteKind kind) {
        List<Extent> extents = plan.suites().stream()
                .filter(suite -> suite.kind() == kind)
                .map(SuitePlan::extent)
                .toList();
        String what = Words.of(kind) + " suite";
        if (extents.isEmpty()) {
            return completeness(
                    Decision.FAIL, null, "a " + what + " is required, and the eval has none", Remedy.EDIT_EVAL);
        }
        return extents.contains(Extent.WHOLE)
                ? completeness(Decision.PASS, null, "the required " + what + " is there", Remedy.NONE)
                : completeness(
                        Decision.INCONCLUSIVE,
                        null,
                        "the required " + what + " was left out of this run",
                        Remedy.RUN_ALL_SUITES);
    }

    private static Reason completeness(Decision decision, @Nullable String suite, String text, Remedy remedy) {
        return new Reason(Topic.COMPLETENESS, decision, suite, text, CaseIds.NONE, remedy, null);
    }

    private static Reason criticalFailure(String suite, CriticalResults.Example first, CriticalResults all) {
        Trial trial = first.trial();
        String cause = trial.violations().isEmpty()
                ? "a critical case " + (trial.status() == Status.FAILED ? "failed" : "ended in a target error")
                : trial.violations().get(0).code().replace('_', ' ');
        String more =
                all.failures() == 1 ? "" : " (and " + Words.count(all.failures() - 1, "more critical failure") + ")";
        String text = suite + "/" + first.id() + ", trial " + trial.number() + ": " + cause + more;
        return new Reason(Topic.CRITICAL, Decision.FAIL, suite, text, all.failing(), Remedy.READ_FAILURES, null);
    }

    private static Reason endUnknown(String suite, CaseIds cases) {
        String text = suite + ": " + Words.count(cases.count(), "case")
                + " began an attempt whose end is not stored, and may be a critical failure; if its process has died, only a new run can pass";
        return new Reason(Topic.CRITICAL, Decision.INCONCLUSIVE, suite, text, cases, Remedy.READ_UNRESOLVED, null);
    }

    private static Reason allPass(
            Topic topic, String suite, String cases, CaseIds failing, CaseIds unresolved, String why) {
        if (failing.count() > 0) {
            String text = suite + ": " + Words.number(failing.count()) + " of " + cases + " failed" + why;
            return new Reason(topic, Decision.FAIL, suite, text, failing, Remedy.READ_FAILURES, null);
        } else if (unresolved.count() > 0) {
            String text = suite + ": " + Words.number(unresolved.count()) + " of " + cases
                    + (unresolved.count() == 1 ? " is" : " are") + " unresolved" + why;
            return new Reason(topic, Decision.INCONCLUSIVE, suite, text, unresolved, Remedy.READ_UNRESOLVED, null);
        }
        return new Reason(
                topic,
                Decision.PASS,
                suite,
                suite + ": every trial of " + cases + " passed",
                CaseIds.NONE,
                Remedy.NONE,
                null);
    }
}
