package io.trialgate.runtime.internal.trial;

import io.trialgate.domain.Case;
import io.trialgate.domain.CasePart;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Response;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.FinalState;
import io.trialgate.ports.PairGrader;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.grading.GradingContext;
import io.trialgate.support.grading.GradingInput;
import io.trialgate.support.grading.TrialMeasurements;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The only place that runs graders, for runs, checks and calibrations alike. It gives each trial its status. */
public final class TrialGrader {
    public static final TrialGrader ALL = new TrialGrader(grader -> true);
    /** Leaves judges and programs for later. A trial that needs one stays {@code not_run}. */
    public static final TrialGrader CALLING_NOTHING = new TrialGrader(ConfiguredGrader::isDeterministic);
    /** Leaves judges out, in the same way. */
    public static final TrialGrader WITHOUT_JUDGES = new TrialGrader(grader -> !grader.isJudge());

    private static final Case NO_CASE = Case.of("-", "-", "-");

    private final Predicate<ConfiguredGrader> mayRun;

    private TrialGrader(Predicate<ConfiguredGrader> mayRun) {
        this.mayRun = mayRun;
    }

    /** Grades a trial of a run. The evidence keeps the revisions of its earlier judges only if a verdict of theirs stands. */
    public FinishedTrial grade(PendingTrial pending, Observation observed, GradingContext context)
            throws InterruptedException {
        return finished(
                pending, observed, grade(pending.testCase(), pending.number(), pending.graders(), observed, context));
    }

    /** Like {@link #grade}, but an interrupt goes to {@code onInterrupt}, and the verdicts that were given before it stand. */
    public FinishedTrial gradeUntilInterrupted(
            PendingTrial pending, Observation observed, GradingContext context, Runnable onInterrupt) {
        List<NamedGrade> grades = new ArrayList<>();
        try {
            return finished(
                    pending,
                    observed,
                    grade(pending.testCase(), pending.number(), pending.graders(), observed, context, grades));
        } catch (InterruptedException e) {
            onInterrupt.run();
            return finished(
                    pending, observed, cutShort(pending.number(), pending.graders(), observed, grades, Status.NOT_RUN));
        }
    }

    /** A trial whose remaining graders will not run. It has this status, unless a verdict that was given fails it. */
    private static Trial cutShort(
            int number, CaseGraders graders, Observation observed, List<NamedGrade> given, Status status) {
        List<NamedGrade> grades = new ArrayList<>(given);
        grades.addAll(graders.skipped().subList(given.size(), graders.skipped().size()));
        return grades.stream().anyMatch(each -> each.required() && each.grade().verdict() == Grade.Verdict.FAIL)
                ? Trial.graded(number, grades, observed.violations(), observed.effort())
                : Trial.ungraded(number, status, grades, observed.violations(), observed.effort());
    }

    /** The row of a trial with these grades. */
    public static FinishedTrial finished(PendingTrial pending, Observation observed, Trial trial) {
        Evidence evidence = observed.evidence();
        boolean judgedAfresh = !evidence.judgeRevisions().isEmpty()
                && pending.graders().entries().stream()
                        .noneMatch(each -> each.grader().isJudge()
                                && observed.earlierGrades().find(each).isPresent());
        return masked(
                new FinishedTrial(pending, trial, judgedAfresh ? evidence.withJudgeRevisions(List.of()) : evidence),
                observed.state());
    }

    public Trial grade(Case testCase, int number, CaseGraders graders, Observation observed, GradingContext context)
            throws InterruptedException {
        return grade(
                testCase,
                number,
                graders,
                observed,
                context,
                new ArrayList<>(graders.skipped().size()));
    }

    private Trial grade(
            Case testCase,
            int number,
            CaseGraders graders,
            Observation observed,
            GradingContext context,
            List<NamedGrade> grades)
            throws InterruptedException {
        Response response = observed.evidence().response();
        if (response == null) {
            return gradeUnfinished(testCase, number, graders, observed, context);
        }
        GradingInput input = new GradingInput(
                testCase,
                response,
                observed.state(),
                context,
                new TrialMeasurements(observed.effort(), observed.evidence().hasCachedReply()));
        boolean failed = !observed.violations().isEmpty();
        boolean complete = true;
        for (CaseGraders.Entry entry : graders.entries()) {
            context.onGraderStart(entry.name());
            Optional<Grade> grade = failed && entry.skippable()
                    ? Optional.of(Grade.skipped())
                    : reuseOrGrade(entry, input, observed, error -> {
                        List<NamedGrade> given = new ArrayList<>(grades);
                        entry.addTo(given, error);
                        context.onStuck(cutShort(number, graders, observed, given, Status.GRADER_ERROR));
                    });
            entry.addTo(grades, grade.orElse(Grade.skipped()));
            complete &= grade.isPresent();
            failed |= grade.isPresent()
                    && grade.get().verdict() == Grade.Verdict.FAIL
                    && entry.grader().isRequired()
                    && entry.grader().isDeterministic();
        }
        return complete
                ? Trial.graded(number, grades, observed.violations(), observed.effort())
                : Trial.ungraded(number, Status.NOT_RUN, grades, observed.violations(), observed.effort());
    }

    /**
     * A trial with no response. If it is a conversation that an outage cut short, a reply that had already failed a grader of its
     * turn still fails it. Only graders that call nothing are asked.
     */
    private Trial gradeUnfinished(
            Case testCase, int number, CaseGraders graders, Observation observed, GradingContext context)
            throws InterruptedException {
        Response said = observed.evidence().unfinished();
        if (said == null || !observed.cause().isUnresolved()) {
            return ungraded(number, graders, observed);
        }
        GradingInput input = new GradingInput(testCase, said, observed.state(), context);
        List<NamedGrade> grades = new ArrayList<>();
        for (CaseGraders.Entry entry : graders.entries()) {
            boolean answered = entry.turn().orElse(Integer.MAX_VALUE)
                    < said.conversation().replies().size();
            Optional<Grade> grade = answered && entry.grader().isDeterministic()
                    ? reuseOrGrade(
                            entry, input, observed, error -> context.onStuck(ungraded(number, graders, observed)))
                    : Optional.empty();
            entry.addTo(grades, grade.filter(Grade::isResolved).orElse(Grade.skipped()));
        }
        return Status.of(grades, List.of()) == Status.FAILED
                ? Trial.graded(number, grades, observed.violations(), observed.effort())
                : ungraded(number, graders, observed);
    }

    /** The row of a trial that no grader has seen. */
    public static FinishedTrial ungraded(PendingTrial pending, Observation observed) {
        return masked(
                new FinishedTrial(
                        pending, ungraded(pending.number(), pending.graders(), observed), observed.evidence()),
                FinalState.NONE);
    }

    private static FinishedTrial masked(FinishedTrial finished, FinalState state) {
        return finished.pending().graders().secretFinders().isEmpty()
                ? finished
                : TrialSecretMasker.mask(finished, state);
    }

    private static Trial ungraded(int number, CaseGraders graders, Observation observed) {
        return Trial.ungraded(number, observed.cause(), graders.skipped(), observed.violations(), observed.effort());
    }

    /** Asks a judge of pairs which of two outputs is better, once and in this order. */
    public static PairGrader.Slot compare(
            ConfiguredGrader grader,
            Case testCase,
            Response response,
            Value first,
            Value second,
            GradingContext context)
            throws Failure, InterruptedException {
        return grader.compare(new GradingInput(testCase, response, FinalState.NONE, context), first, second);
    }

    /** True if a grader reads the answer key when it grades a made-up reply to this case. */
    public static boolean asksForKey(ConfiguredGrader grader, Case testCase) throws InterruptedException {
        Set<CasePart> read = EnumSet.noneOf(CasePart.class);
        var unused = grader.grade(new GradingInput(testCase, Response.of("0"), FinalState.NONE, new GradingContext() {
            @Override
            public void onRead(Pointer at) {
                CasePart.at(at).ifPresent(read::add);
            }
        }));
        return read.contains(CasePart.EXPECTED);
    }

    /** Grades the simulated user's part in a conversation. */
    static Grade gradeUser(ConfiguredGrader grader, Case instructions, Response conversation, GradingContext context)
            throws InterruptedException {
        return grader.grade(new GradingInput(instructions, conversation, FinalState.NONE, context));
    }

    /** Grades a value that belongs to no case, as a tool's arguments are checked against its schema. */
    static Grade validate(ConfiguredGrader grader, Value value) throws InterruptedException {
        return grader.grade(new GradingInput(NO_CASE, Response.of(value)));
    }

    /** Returns empty if the grader is left for later. A verdict that cost a call or a person's time is not sought twice. */
    private Optional<Grade> reuseOrGrade(
            CaseGraders.Entry entry, GradingInput input, Observation observed, Consumer<Grade> onStuck)
            throws InterruptedException {
        ConfiguredGrader grader = entry.grader();
        EarlierGrades earlier = observed.earlierGrades();
        Optional<Grade> reused =
                grader.isDeterministic() && !grader.needsReview() ? Optional.empty() : earlier.find(entry);
        if (reused.isPresent()) {
            return reused;
        } else if (observed.evidence().redacted() && !grader.needsReview()) {
            return earlier.find(entry)
                    .or(() -> Optional.of(ungradable("a secret was removed from the stored response")));
        } else if (!mayRun.test(grader)) {
            return Optional.empty();
        }
        GradingInput graded = entry.inputOf(input, observed::stateAfter)
                .filter(unused -> entry.turn().isPresent() || !input.lacksReplyToKey())
                .orElse(null);
        if (graded == null) {
            return Optional.of(Grade.fail("expected a reply to turn "
                    + (entry.turn().orElse(input.scriptedTurns() - 1) + 1) + ", but the conversation had ended"));
        }
        Grade grade = grader.timeout().isPresent() ? gradeInTime(grader, graded, onStuck) : grader.grade(graded);
        Spend spend = earlier.spentBy(entry).plus(grade.spend());
        if (observed.state() instanceof UnstoredState state && state.takeAsked()) {
            return earlier.find(entry)
                    .or(() -> Optional.of(ungradable("it reads the final state, which is not stored")
                            .withSpend(spend)));
        }
        return Optional.of(spend.replies() == 0 ? grade : grade.withSpend(spend));
    }

    /** A grader that overruns is a grader error, whatever it then returns or throws. */
    private static Grade gradeInTime(ConfiguredGrader grader, GradingInput input, Consumer<Grade> onStuck)
            throws InterruptedException {
        Duration limit = grader.timeout().orElseThrow();
        GraderDeadline deadline = GraderDeadline.start(limit, () -> onStuck.accept(overran(limit)));
        Optional<Grade> grade;
        boolean overran;
        try {
            grade = Optional.of(grader.grade(input));
        } catch (InterruptedException e) {
            grade = Optional.empty();
        } finally {
            overran = deadline.end();
        }
        return overran ? overran(limit) : grade.orElseThrow(InterruptedException::new);
    }

    private static Grade overran(Duration limit) {
        return Grade.error("the grader gave no verdict within its timeout of " + Words.time(limit));
    }

    private static Grade ungradable(String why) {
        return Grade.error(
                why + ", and no stored grade is of this grader and case as they are now; only a new run can grade it");
    }
}
