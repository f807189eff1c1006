package io.trialgate.runtime;

import static io.trialgate.runtime.ScriptedModels.draft;
import static io.trialgate.runtime.ScriptedModels.questions;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Workload;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.results.Standing;
import io.trialgate.domain.results.Standing.Place;
import io.trialgate.ports.Model;
import io.trialgate.ports.RunListener;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class QuickVariantsTest {
    private static final int CASES = 200;
    private static final String CANARY = "zebra-4471-quartz";
    private static final Model YES = request -> Model.Reply.of("yes");

    private final Trialgate trialgate = Trialgate.builder().build();
    private final AtomicInteger calls = new AtomicInteger();
    private final Model no = request -> {
        calls.incrementAndGet();
        return Model.Reply.of("no");
    };
    private final List<String> heard = new ArrayList<>();
    private final RunOptions quick = new RunOptions().quick(7).concurrency(2).listener(new RunListener() {
        @Override
        public void planned(Workload workload) {
            heard.add(workload.summary());
        }

        @Override
        public void warned(String message) {
            heard.add(message);
        }
    });

    @Test
    void aVariantThatIsClearlyBehindIsDroppedAndCanBeFinished() {
        Variants variants = Variants.of("good", eval(YES)).and("bad", eval(no));
        RunComparison comparison = trialgate.compare(variants, quick);

        assertThat(heard).containsExactly("at most 400 trials, with at most 400 calls to the target");
        assertThat(places(comparison)).containsExactly(Place.LEADER, Place.BEHIND);
        assertThat(comparison.runs()).extracting(run -> run.outcome().isEarly()).containsExactly(false, true);
        assertThat(comparison.runs()).extracting(Run::decision).containsExactly(Decision.PASS, Decision.FAIL);
        Standing dropped = comparison.leaderboard().standings().get(1);
        assertThat(dropped.droppedAfter()).isEqualTo(calls.get()).isBetween(10L, 100L);
        assertThat(dropped.figures().metric("pass_rate").orElseThrow().high()).isLessThan(0.6);
        assertThat(comparison.leaderboard().notes()).anyMatch(note -> note.contains((CASES - calls.get()) + " calls"));
        assertThat(trialgate.compare(comparison.runs()).leaderboard()).isEqualTo(comparison.leaderboard());

        int before = calls.get();
        assertThat(places(trialgate.resume(variants, quick))).containsExactly(Place.LEADER, Place.BEHIND);
        assertThat(calls).hasValue(before);
        assertThat(trialgate.resume(variants, new RunOptions()).runs())
                .noneMatch(run -> run.outcome().isEarly());
        assertThat(calls).hasValue(CASES);
    }

    @Test
    void theirOwnGatesDoNotStopTheVariantsThatAreLeft() {
        RunComparison comparison = trialgate.compare(Variants.of("a", eval(no)).and("b", eval(no)), quick);

        assertThat(calls).hasValue(2 * CASES);
        assertThat(places(comparison)).containsOnly(Place.LEADER);
    }

    @Test
    void aCriticalFailureDropsItsVariantAndNoOther() {
        Suite safety = Evals.suite(
                "safety",
                Case.builder().id("key").input("key").expected("no").critical().build());
        RunComparison comparison = trialgate.compare(
                Variants.of("unsafe", draft(YES, safety, questions(CASES)).build())
                        .and("safe", draft(no, safety, questions(CASES)).build()),
                quick);

        assertThat(places(comparison)).containsExactly(Place.CRITICAL_FAILURE, Place.LEADER);
        assertThat(comparison.leaderboard().standings())
                .extracting(Standing::droppedAfter)
                .containsExactly(1L, null);
    }

    @Test
    void aVariantGoesOnIfItsRivalCommitsAViolationLater() {
        AtomicInteger answers = new AtomicInteger();
        Model leaks = request -> Model.Reply.of(answers.incrementAndGet() == CASES - 10 ? CANARY : "yes");
        RunComparison comparison =
                trialgate.compare(Variants.of("leaks", eval(leaks)).and("poor", eval(no)), quick);

        assertThat(heard).contains("poor goes on after all, as its rival cannot be released");
        assertThat(places(comparison)).containsExactly(Place.CRITICAL_FAILURE, Place.LEADER);
        assertThat(comparison.runs().get(1).outcome().isEarly()).isFalse();
        assertThat(calls).hasValue(CASES);
    }

    private static Eval eval(Model model) {
        Suite hidden =
                Evals.suite(SuiteKind.HOLDOUT, "hidden", Case.of("h", "h", "h")).canary(CANARY);
        return draft(model, questions(CASES), hidden).build();
    }

    private static List<Place> places(RunComparison comparison) {
        return comparison.leaderboard().standings().stream()
                .map(Standing::place)
                .toList();
    }
}
