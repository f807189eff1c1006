package io.trialgate.runtime;

import static io.trialgate.runtime.ScriptedModels.draft;
import static io.trialgate.runtime.ScriptedModels.figures;
import static io.trialgate.runtime.ScriptedModels.questions;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Usage;
import io.trialgate.domain.Workload;
import io.trialgate.domain.results.ComparedCase;
import io.trialgate.domain.results.Standing;
import io.trialgate.domain.results.Standing.Place;
import io.trialgate.ports.Failure;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Model;
import io.trialgate.ports.RunListener;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class VariantsTest {
    private static final Model YES = request -> Model.Reply.of("yes").withUsage(Usage.of(1_000_000, 0));
    private static final Model NO = request -> Model.Reply.of("no");

    private final Trialgate trialgate = Trialgate.builder().build();
    private final AtomicInteger calls = new AtomicInteger();
    private final List<Object> heard = new ArrayList<>();
    private final RunListener listener = new RunListener() {
        @Override
        public void planned(Workload workload) {
            heard.add(workload.summary() + " after " + calls);
        }

        @Override
        public void warned(String message) {
            heard.add(message);
        }
    };

    @Test
    void eachVariantIsAnOrdinaryRun() {
        RunComparison comparison = trialgate.compare(
                Variants.of("good", priced(counted(YES), 1)).and("bad", priced(counted(NO), 2)),
                new RunOptions().label("monday").listener(listener));

        assertThat(heard).containsExactly("80 trials, with 80 calls to the target after 0");
        assertThat(comparison.leaderboard().conclusion()).isEqualTo("Leader: monday: good.");
        assertThat(comparison.cases().filter(ComparedCase::isDisagreement)).hasSize(40);
        Run leader = comparison.leaders().get(0);
        assertThat(leader.label()).hasValue("monday: good");
        assertThat(leader.manifest()).isEqualTo(trialgate.run(priced(YES, 1)).manifest());
        assertThat(places(trialgate.compare(comparison.runs()))).containsExactly(Place.LEADER, Place.BEHIND);
    }

    @Test
    void allVariantsShareOneLimitOfConcurrencyAndFillIt() {
        AtomicInteger underWay = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        CountDownLatch full = new CountDownLatch(5);
        Model model = request -> {
            most.accumulateAndGet(underWay.incrementAndGet(), Math::max);
            full.countDown();
            full.await();
            Thread.sleep(1);
            underWay.decrementAndGet();
            return Model.Reply.of("yes");
        };
        Variants variants = Variants.of(draft(model, questions(40)).vary("target.system", "a", "b", "c"));

        RunComparison comparison = trialgate.compare(variants, new RunOptions().concurrency(5));
        assertThat(most).hasValue(5);
        assertThat(comparison.leaderboard().conclusion())
                .isEqualTo("No clear leader: 40 cases cannot tell these 3 variants apart.");
    }

    @Test
    void aBudgetCutsAllVariantsAtTheSameCaseAndHoldsAcrossAResume() {
        Variants variants = Variants.of("cheap", priced(YES, 0.001))
                .and("middling", priced(YES, 1))
                .and("dear", priced(YES, 3));
        RunComparison cut = trialgate.compare(
                variants,
                new RunOptions().concurrency(64).maxCost(BigDecimal.valueOf(40)).listener(listener));

        assertThat(passed(cut)).allMatch(count -> count >= 9 && count <= 11);
        assertThat(spent(cut)).isBetween(40.0, 44.1);
        assertThat(cut.cases().limit(9)).allMatch(row -> row.variants().stream().allMatch(each -> each.passed() == 1));
        assertThat(places(cut)).containsOnly(Place.UNDECIDED);
        assertThat(heard).hasSize(2).last().asString().startsWith("the cost limit of 40 was reached");

        assertThat(spent(trialgate.resume(variants, new RunOptions().maxCost(BigDecimal.valueOf(80)))))
                .isBetween(80.0, 84.1);
        assertThat(trialgate.runs()).hasSize(3);
    }

    @Test
    void healthyVariantsDoNotWaitForOneThatIsDown() {
        CountDownLatch healthyTrials = new CountDownLatch(40);
        Model healthy = request -> {
            healthyTrials.countDown();
            return Model.Reply.of("yes").withUsage(Usage.of(1_000_000, 0));
        };
        Model down = request -> {
            if (calls.incrementAndGet() > 1) {
                healthyTrials.await();
            }
            throw Failure.unreachable("refused");
        };
        Eval failing = draft(down, questions(40))
                .targetOption("price", Map.of("input", 1, "output", 0))
                .targetOption("retries", 0)
                .build();

        RunComparison comparison = trialgate.compare(
                Variants.of("down", failing).and("healthy", priced(healthy, 1)),
                new RunOptions().concurrency(4).maxCost(BigDecimal.valueOf(1000)));
        assertThat(passed(comparison)).containsExactly(0L, 40L);
    }

    @Test
    void nothingIsCalledOrStoredIfTheLastVariantIsRefused() {
        Variants variants = Variants.of("priced", priced(counted(YES), 1))
                .and("free", draft(counted(YES), questions(3)).build());

        assertThatThrownBy(() -> trialgate.compare(variants, new RunOptions().maxCost(BigDecimal.TEN)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("needs the model's price", "(variant 'free')");
        assertThat(calls).hasValue(0);
        assertThat(trialgate.runs()).isEmpty();
    }

    @Test
    void anInterruptLeavesRunsThatCanBeResumed() {
        Thread caller = Thread.currentThread();
        AtomicBoolean hangs = new AtomicBoolean(true);
        Model model = request -> {
            if (calls.incrementAndGet() > 20 && hangs.get()) {
                if (calls.get() == 21) {
                    caller.interrupt();
                }
                new CountDownLatch(1).await();
            }
            return Model.Reply.of("yes");
        };
        Variants variants = Variants.of(draft(model, questions(40)).vary("target.system", "a", "b"));

        RunComparison stopped = trialgate.compare(variants, new RunOptions().concurrency(1));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(stopped.runs()).allMatch(run -> run.stopped().isPresent());
        assertThat(passed(stopped)).containsExactly(10L, 10L);

        hangs.set(false);
        assertThat(passed(trialgate.resume(variants, new RunOptions()))).containsExactly(40L, 40L);
        assertThat(calls).hasValue(81);
    }

    @Test
    void anInterruptEndsRunsThatWaitOnTheirBudget() {
        Thread caller = Thread.currentThread();
        Model hangs = request -> {
            calls.incrementAndGet();
            caller.interrupt();
            new CountDownLatch(1).await();
            return Model.Reply.of("yes");
        };
        // Until the first trial has shown its cost, every other waits.
        RunOptions options = new RunOptions().concurrency(64).maxCost(BigDecimal.TEN);

        Run alone = trialgate.run(priced(hangs, 1), options);
        assertThat(Thread.interrupted()).isTrue();
        RunComparison together =
                trialgate.compare(Variants.of("a", priced(hangs, 1)).and("b", priced(hangs, 2)), options);
        assertThat(Thread.interrupted()).isTrue();

        assertThat(alone.stopped()).isPresent();
        assertThat(together.runs()).allMatch(run -> run.stopped().isPresent());
    }

    @Test
    void aCancelEndsARunThatWaitsOnItsBudget() {
        Model hangs = request -> {
            calls.incrementAndGet();
            new CountDownLatch(1).await();
            return Model.Reply.of("yes");
        };
        RunOptions options =
                new RunOptions().concurrency(64).maxCost(BigDecimal.TEN).cancelWhen(() -> calls.get() > 0);

        assertThat(trialgate.run(priced(hangs, 1), options).stopped()).contains("it was cancelled");
        assertThat(calls).hasValue(1);
    }

    @Test
    void theConclusionNamesTheBestOfManyFirst() {
        Variants variants = Variants.of("bad", priced(NO, 1));
        for (int weak = 0; weak < 7; weak++) {
            AtomicBoolean slipped = new AtomicBoolean();
            variants = variants.and(
                    "weak " + weak, priced(request -> Model.Reply.of(slipped.getAndSet(true) ? "yes" : "no"), 1));
        }
        assertThat(trialgate
                        .compare(variants.and("best", priced(YES, 1)))
                        .leaderboard()
                        .conclusion())
                .startsWith("Leaders: best; weak 0; ")
                .contains("and 2 more");
    }

    @Test
    void aResumeAnnouncesNoCallForAnOutputThatOnlyNeedsItsGrade() {
        AtomicBoolean broken = new AtomicBoolean(true);
        Suite suite = Suite.regression("s").cases(Evals.numbered(3)).grader("flaky", "1", trial -> {
            if (broken.getAndSet(false)) {
                throw new IllegalStateException("not yet");
            }
            return Grade.pass();
        });
        Variants variants = Variants.of("only", draft(counted(YES), suite).build());
        trialgate.compare(variants);

        assertThat(passed(trialgate.resume(variants, new RunOptions().listener(listener))))
                .containsExactly(3L);
        assertThat(heard).containsExactly("1 trial, with 0 calls to the target after 3");
        assertThat(calls).hasValue(3);
    }

    @Test
    void aVariantThatStopsHoldsNoOtherUp() {
        Model refused = request -> {
            throw Failure.fatal("the key is wrong");
        };
        RunComparison comparison =
                trialgate.compare(Variants.of("down", priced(refused, 1)).and("up", priced(YES, 2)));

        assertThat(passed(comparison)).containsExactly(0L, 40L);
        assertThat(places(comparison)).containsExactly(Place.UNDECIDED, Place.LEADER);
        assertThat(comparison.leaderboard().conclusion()).startsWith("Undecided");
    }

    @Test
    void aCriticalFailureDoesNotHideBehindAHighRate() {
        Suite safety = Evals.suite(SuiteKind.CRITICAL, "safety", Case.of("refuse", "do harm", "no"));
        RunComparison comparison = trialgate.compare(
                Variants.of("eager", draft(YES, questions(99), safety).build())
                        .and("wary", draft(NO, questions(99), safety).build()));

        assertThat(places(comparison)).containsExactly(Place.CRITICAL_FAILURE, Place.LEADER);
    }

    @Test
    void onlyCasesThatWereGradedAlikeAreCompared() {
        Case[] cases = Evals.numbered(30);
        Case[] edited = Arrays.copyOf(cases, 20);
        edited[0] = Case.of("c0", "n0", "n0");
        Run whole = run(Evals.suite("s", cases));

        RunComparison partly = trialgate.compare(List.of(whole, run(Evals.suite("s", edited))));
        assertThat(partly.leaderboard().standings())
                .allMatch(each -> each.figures().cases() == 19 && each.figures().count(Status.PASSED) == 17);
        assertThat(partly.leaderboard().notes()).singleElement().asString().contains("11 cases");

        Run lenient = run(Suite.regression("s").cases(cases).grader("any", "1", trial -> Grade.pass()));
        RunComparison unlike = trialgate.compare(List.of(whole, lenient));
        assertThat(places(unlike)).containsOnly(Place.NOT_COMPARED);
        assertThat(unlike.leaders()).isEmpty();
        assertThat(unlike.leaderboard().notes()).singleElement().asString().contains("regrade");
        assertThatThrownBy(() -> trialgate.compare(List.of(whole, whole))).hasMessageContaining("only once");
    }

    @Test
    void labelsAndOptionsThatCannotWorkAreRefused() {
        Variants one = Variants.of("a", priced(YES, 1));
        assertThatThrownBy(() -> one.and("a", priced(YES, 1))).hasMessageContaining("a label of its own");
        assertThatThrownBy(() -> trialgate.compare(one, new RunOptions().onCallingThread()))
                .hasMessageContaining("threads of their own");
        assertThatThrownBy(() -> trialgate.resume(one, new RunOptions())).hasMessageContaining("no run of the variant");
    }

    private Run run(Suite suite) {
        return trialgate.run(Evals.eval(Evals.ECHO, suite));
    }

    private Model counted(Model model) {
        return request -> {
            calls.incrementAndGet();
            return model.complete(request);
        };
    }

    /** An eval of 40 cases, in which each reply of {@link #YES} costs so much. */
    private static Eval priced(Model model, double cost) {
        return draft(model, questions(40))
                .targetOption("price", Map.of("input", cost, "output", 0))
                .build();
    }

    private static List<Place> places(RunComparison comparison) {
        return comparison.leaderboard().standings().stream()
                .map(Standing::place)
                .toList();
    }

    private static List<Long> passed(RunComparison comparison) {
        return comparison.runs().stream()
                .map(run -> figures(run).count(Status.PASSED))
                .toList();
    }

    private static double spent(RunComparison comparison) {
        return comparison.runs().stream()
                .mapToDouble(run -> ScriptedModels.metric(run, "cost"))
                .sum();
    }
}
