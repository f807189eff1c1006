package io.trialgate.domain.internal.release;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import io.trialgate.domain.ModelDetails;
import io.trialgate.domain.agreement.Calibration;
import io.trialgate.domain.agreement.Figure;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.JudgeResult;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.Reason;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.release.Obstacle;
import io.trialgate.domain.release.Obstacle.Kind;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.value.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Decides whether a build may be released, on everything that is known of it. Promoting and verifying both ask it. */
public final class PromotionRule {
    private static final int MAX_NAMED = 20;
    private static final String RUN_AGAIN = "run it again";
    private static final String NEW_BUILD = "mend the build";
    /** The findings of a check which show that a wrong output can pass, or that the target has seen the answers. */
    private static final Set<Check> MEANINGLESS_PASS = EnumSet.of(
            Check.BAD_PASSES,
            Check.TRIVIAL_PASSES,
            Check.MUTANT_SURVIVES,
            Check.UNSTABLE_GRADER,
            Check.HOLDOUT_OVERLAP);

    private final Candidate candidate;
    private final Set<String> accepted;
    private final List<Obstacle> found = new ArrayList<>();

    private PromotionRule(Candidate candidate, Set<String> accepted) {
        this.candidate = candidate;
        this.accepted = accepted;
    }

    /**
     * What counts against the build, the gravest first.
     *
     * @param accepted the cases that the approver has named, each by its id or as {@code suite/id}
     */
    public static List<Obstacle> obstacles(BuildRecord record, Set<String> accepted) {
        PromotionRule rule = new PromotionRule(record.candidate(), accepted);
        if (record.candidate().isTry()) {
            return List.of(new Obstacle(
                    Kind.PARTIAL, "it is a try, which decides nothing", "promote a run that 'trialgate run' has made"));
        }
        rule.checkRun();
        record.revocations().forEach(revocation -> rule.add(Kind.REVOKED, "this build was " + revocation, NEW_BUILD));
        record.otherRuns().stream().filter(OtherRun::trialsCount).forEach(rule::checkOtherRun);
        rule.checkPool(record.pool());
        rule.checkProduction(record.production());
        rule.checkSoundness(record.soundness());
        return rule.found.stream().sorted(Comparator.comparing(Obstacle::kind)).toList();
    }

    private void checkRun() {
        Outcome outcome = candidate.outcome();
        if (candidate.stopped() != null) {
            add(Kind.UNFINISHED, "the run has not finished: " + candidate.stopped(), "finish it with --resume");
        } else if (outcome.isEarly()) {
            add(
                    Kind.UNFINISHED,
                    "it is a quick run, which did not run every case",
                    "finish it with --resume, without --quick");
        }
        if (outcome.partial()) {
            add(Kind.PARTIAL, "the run left a suite out", "run them all, a holdout with --holdout");
        }
        if (outcome.decision() == Decision.UNGATED) {
            add(Kind.UNGATED, "the run had no rule to decide by", "add one under 'gate'");
        } else if (outcome.decision() != Decision.PASS) {
            add(Kind.DECISION, "the decision is " + Words.of(outcome.decision()), "'trialgate show' gives the reasons");
        }
        if (!candidate.recognisable()) {
            add(
                    Kind.UNRECOGNISABLE,
                    "the target could not be told from another build",
                    "give it 'files' or an 'identity', and run again");
        }
        if (candidate.targetChange() != null) {
            add(Kind.TARGET_CHANGED, "the target changed during the run: " + candidate.targetChange(), RUN_AGAIN);
        }
        if (candidate.hasNewerReviews()) {
            add(
                    Kind.NEWER_REVIEWS,
                    "there are reviews that its decision has not taken in",
                    "'trialgate gate' decides again");
        }
        if (candidate.overturned()) {
            add(Kind.EARLIER_FAILURE, "the run failed, and was then decided again", NEW_BUILD);
        }
        if (knownRevisions(candidate.revisions()).size() > 1) {
            add(
                    Kind.SEVERAL_MODELS,
                    "more than one model answered: " + String.join(", ", candidate.revisions()),
                    "name one revision of the model, and run again");
        }
        unaccepted(candidate.criticalFailures())
                .ifPresent(cases -> add(
                        Kind.NOT_ACCEPTED,
                        "these critical failures are not accepted: " + cases,
                        "mend the build, or name each with --accept"));
    }

    private void checkOtherRun(OtherRun other) {
        String run = (other.isTry() ? "try " : "run ") + other.id();
        String orDismiss = " or, if that run's eval was wrong, say so with 'trialgate dismiss " + other.id() + "'";
        String cure = NEW_BUILD + (other.hasOtherTest() ? orDismiss : "");
        boolean decisionCounts = other.decisionCounts() && other.order() != OtherRun.Order.LATER_REGRADE;
        if (other.decision() == null && other.decisionCounts()) {
            add(
                    Kind.UNREADABLE_RUN,
                    run + " is damaged or gone, and may have failed this build",
                    "restore it" + (other.hasOtherTest() ? orDismiss : ""));
        } else if (other.criticalFailures() > 0) {
            add(
                    Kind.CRITICAL_FAILURE,
                    run + " of this build had " + Words.count(other.criticalFailures(), "critical failure"),
                    other.hasOtherTrials() ? cure : NEW_BUILD);
        } else if (decisionCounts && other.overturned()) {
            add(Kind.EARLIER_FAILURE, run + " of this build failed, and was then decided again", cure);
        } else if (decisionCounts
                && other.decision() == Decision.FAIL
                && !other.differences().isEmpty()) {
            add(
                    Kind.EARLIER_FAILURE,
                    run + " of this build failed, with "
                            + other.differences().stream()
                                    .map(OtherRun.Part::phrase)
                                    .collect(joining(" and ")),
                    cure);
        } else if (decisionCounts && other.decision() == Decision.FAIL && other.isEarly()) {
            // The pool cannot weigh this failure, since it rests on few of the cases.
            add(
                    Kind.QUICK_FAILURE,
                    "quick " + run + " of this build failed",
                    NEW_BUILD + " or, if that was bad luck, finish that run with --resume " + other.id());
        } else if (other.hasPrunedFailures() && other.order() != OtherRun.Order.LATER_REGRADE) {
            add(
                    Kind.EARLIER_FAILURE,
                    run + " of this build did not pass, and was pruned, so more runs cannot outweigh it",
                    other.hasOtherTrials() ? cure : NEW_BUILD);
        }
        Set<String> newer = Sets.difference(knownRevisions(other.revisions()), knownRevisions(candidate.revisions()));
        if (other.order() == OtherRun.Order.LATER && !newer.isEmpty()) {
            add(
                    Kind.NEWER_MODEL,
                    "another model has answered since, in " + run + ": " + String.join(", ", newer),
                    "promote a run of that model");
        }
    }

    /** A critical failure in the pool is already an obstacle, of the run that had it. */
    private void checkPool(List<Reason> pool) {
        String over = "over all runs of this build on these cases, ";
        for (Reason reason : pool) {
            if (reason.topic() != Reason.Topic.CRITICAL && reason.decision() == Decision.FAIL) {
                add(
                        Kind.POOL_FAILS,
                        over + reason.text(),
                        NEW_BUILD + "; if that was bad luck, more runs will show it");
            } else if (reason.topic() != Reason.Topic.CRITICAL && reason.decision() == Decision.INCONCLUSIVE) {
                add(Kind.POOL_INCONCLUSIVE, over + reason.text(), "run it again, add cases, or " + NEW_BUILD);
            }
        }
    }

    private void checkProduction(Production production) {
        for (Reason reason : production.baselineRules()) {
            if (reason.decision() != Decision.PASS) {
                add(
                        Kind.PRODUCTION,
                        "against the promoted run " + production.run() + ", " + reason.text(),
                        reason.remedy() == Reason.Remedy.REGRADE_BASELINE
                                ? "'trialgate regrade promoted' makes the two comparable"
                                : NEW_BUILD + "; 'trialgate diff promoted' shows the cases");
            }
        }
        if (production.unreadableRun() != null) {
            add(
                    Kind.DROPPED_CRITICAL_CASE,
                    "the promoted run " + production.unreadableRun()
                            + " is damaged or gone, and may have had critical cases that the eval now lacks",
                    "restore it");
        }
        unaccepted(production.droppedCriticalCases())
                .ifPresent(cases -> add(
                        Kind.DROPPED_CRITICAL_CASE,
                        "the eval had these critical cases, and now lacks them: " + cases,
                        "bring them back, or name each once with --accept"));
    }

    private void checkSoundness(Soundness soundness) {
        if (soundness.cached()) {
            add(Kind.CACHED, "replies of the target came from the cache", "run it again without --cache");
        }
        soundness.findings().stream()
                .filter(MEANINGLESS_PASS::contains)
                .forEach(
                        finding -> add(
                                Kind.UNSOUND_EVAL,
                                "'trialgate check' found " + Words.of(finding) + ", so a pass shows little",
                                "mend the eval or list the finding under accepted_findings, and check again with the same options"));
        Set<String> judgedBy = knownRevisions(soundness.judgeRevisions());
        for (JudgeResult judge : soundness.judges()) {
            if (judge.decides()) {
                doubtAbout(judge.calibration(), judgedBy)
                        .ifPresent(doubt -> add(
                                Kind.UNCALIBRATED_JUDGE,
                                "the judge " + judge.suite() + "/" + judge.grader() + " decides, and " + doubt,
                                "measure it with 'trialgate calibrate'"));
            }
        }
        if (judgedBy.size()
                > soundness.judges().stream()
                        .map(JudgeResult::digest)
                        .distinct()
                        .count()) {
            add(
                    Kind.UNCALIBRATED_JUDGE,
                    "a judge's model changed during the run: " + String.join(", ", judgedBy),
                    RUN_AGAIN);
        }
    }

    private static Optional<String> doubtAbout(Optional<Calibration> latest, Set<String> judgedBy) {
        if (latest.isEmpty()) {
            return Optional.of("has no calibration against people's labels");
        }
        Set<String> measured = knownRevisions(latest.get().revisions());
        Estimate kappa = latest.get().scorecard().figures().get(Figure.KAPPA);
        if (kappa == null || kappa.low() == null || kappa.low() <= 0) {
            return Optional.of("its calibration does not show that it agrees with people more than chance would");
        }
        return measured.isEmpty() || judgedBy.isEmpty() || !Collections.disjoint(measured, judgedBy)
                ? Optional.empty()
                : Optional.of("it was calibrated as " + String.join(", ", measured) + ", and judged as "
                        + String.join(", ", judgedBy));
    }

    /** The revisions that a provider stated. */
    private static Set<String> knownRevisions(List<String> revisions) {
        return revisions.stream()
                .filter(revision -> !revision.equals(ModelDetails.UNKNOWN_REVISION))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The first few of the cases that the approver has not named. An id alone names a case only if it could mean no other. */
    private Optional<String> unaccepted(List<CaseName> cases) {
        Multiset<String> casesPerName = HashMultiset.create();
        cases.forEach(name -> Collections.addAll(casesPerName, name.id(), name.toString()));
        List<CaseName> open = cases.stream()
                .filter(name -> !accepted.contains(name.toString())
                        && !(accepted.contains(name.id()) && casesPerName.count(name.id()) == 1))
                .toList();
        String first = open.stream().limit(MAX_NAMED).map(CaseName::toString).collect(joining(", "));
        return open.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        open.size() > MAX_NAMED
                                ? first + " and " + Words.number(open.size() - (long) MAX_NAMED) + " more"
                                : first);
    }

    private void add(Kind kind, String text, String cure) {
        found.add(new Obstacle(kind, text, cure));
    }
}
