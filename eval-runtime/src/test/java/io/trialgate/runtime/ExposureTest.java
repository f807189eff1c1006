package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.ECHO;
import static io.trialgate.runtime.Evals.RIGHT;
import static io.trialgate.runtime.Evals.draft;
import static io.trialgate.runtime.Evals.suite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Exposure;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Rule;
import io.trialgate.ports.Failure;
import io.trialgate.ports.RunListener;
import io.trialgate.ports.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExposureTest {
    private final Trialgate trialgate = Trialgate.builder().build();

    private static Suite held(String name, IntStream numbers) {
        return suite(
                SuiteKind.HOLDOUT,
                name,
                numbers.mapToObj(i -> Case.of("Q " + i, "Q " + i)).toArray(Case[]::new));
    }

    private static Eval budgeted(Target target, int max) {
        return draft(target, suite("dev", RIGHT), held("held", IntStream.range(0, 4)))
                .rule(Rule.exposures(max))
                .build();
    }

    private Run run(Eval eval) {
        return trialgate.run(eval, new RunOptions().holdout());
    }

    private long count(Suite holdout) {
        return run(draft(ECHO, holdout).build()).outcome().holdouts().get(0).exposures();
    }

    @Test
    void aSpentBudgetWarnsBeforeTheFirstTrialAndFailsOnlyLaterRuns() {
        List<String> events = new CopyOnWriteArrayList<>();
        Eval eval = budgeted(
                Target.of(task -> {
                    events.add("asked after " + trialgate.exposures().size());
                    return task.text();
                }),
                1);
        Run first = run(eval);
        assertThat(events).containsOnly("asked after 1");
        events.clear();

        Run second = trialgate.run(eval, new RunOptions().holdout().listener(new RunListener() {
                    @Override
                    public void warned(String warning) {
                        events.add(warning);
                    }
                }));

        assertThat(events.get(0)).isEqualTo("held: exposure 2 is over the budget of 1, so this run cannot pass");
        assertThat(trialgate.gate(second).decision()).isEqualTo(Decision.FAIL);
        assertThat(trialgate.gate(first).decision()).isEqualTo(Decision.PASS);
        assertThat(trialgate.run(eval).decision()).isEqualTo(Decision.PASS);
        assertThat(trialgate.exposures()).extracting(Exposure::run).containsExactly(second.id(), first.id());
    }

    @Test
    void onlyReplacingMostCasesRenews() {
        Suite shouted = suite(
                SuiteKind.HOLDOUT,
                "held",
                IntStream.range(0, 10)
                        .mapToObj(i -> Case.of("id" + i, " q" + i, "x"))
                        .toArray(Case[]::new));

        assertThat(count(held("held", IntStream.range(0, 10)))).isEqualTo(1);
        assertThat(count(held("renamed", IntStream.range(0, 10).map(i -> 9 - i)).with("version", 2)))
                .isEqualTo(2);
        assertThat(count(shouted)).isEqualTo(3);
        assertThat(count(held("held", IntStream.range(5, 15)))).isEqualTo(4);
        assertThat(count(held("held", IntStream.range(11, 21)))).isEqualTo(1);
        assertThat(count(held("diluted", IntStream.range(0, 100)))).isEqualTo(6);
    }

    @Test
    void aLargeHoldoutIsRecognisedByASample() {
        assertThat(count(held("held", IntStream.range(0, 3000)))).isEqualTo(1);
        assertThat(count(held("held", IntStream.range(0, 3000).map(i -> i < 1000 ? -i : i))))
                .isEqualTo(2);
        assertThat(count(held("held", IntStream.range(2000, 5000)))).isEqualTo(1);
    }

    @Test
    void aRunThatStopsCountsAndItsResumeDoesNot() {
        AtomicBoolean down = new AtomicBoolean(true);
        Eval eval = budgeted(
                (task, attempt) -> {
                    if (down.get()) {
                        throw Failure.fatal("no quota");
                    }
                    return ECHO.run(task, attempt);
                },
                1);
        Run stopped = run(eval);
        down.set(false);

        assertThat(stopped.stopped()).isPresent();
        assertThat(trialgate.resume(eval, stopped, new RunOptions()).decision()).isEqualTo(Decision.PASS);
        assertThat(trialgate.exposures()).hasSize(1);
    }

    @Test
    void regradesAndRevealsSpendTheSameBudget() {
        Eval eval = budgeted(ECHO, 5);
        Run source = run(eval);
        trialgate.regrade(source, eval);
        Iterable<Case> kept = source.cases().withHoldoutText().of("held");
        assertThat(trialgate.exposures()).hasSize(1);

        assertThat(kept).hasSize(4).hasSize(4);
        trialgate.regrade(source, eval, new RunOptions().holdout());
        Eval open = draft(ECHO, held("open", IntStream.range(0, 4)).with("kind", "regression"))
                .build();
        trialgate.regrade(source, open, new RunOptions().holdout());

        assertThat(trialgate.exposures())
                .extracting(each -> each.number() + " " + each.kind())
                .containsExactly("4 RECLASSIFY", "3 REGRADE", "2 EXPORT", "1 RUN");
    }

    @Test
    void aBudgetNeedsAHoldoutAndARefusedRunCostsNothing() {
        Eval eval = draft(ECHO, suite("dev", RIGHT), held("held", IntStream.range(0, 2)))
                .rule(Rule.exposures(3).suite("dev"))
                .build();

        assertThatThrownBy(() -> run(eval)).hasMessageContaining("suite 'dev' is not of 'kind: holdout'");
        assertThat(trialgate.exposures()).isEmpty();
    }

    @Test
    void anAuditMissesADeletedExposure(@TempDir Path folder) throws IOException {
        Trialgate stored = Evals.open(folder);
        stored.run(budgeted(ECHO, 1), new RunOptions().holdout());
        assertThat(stored.releases().audit().problems()).isEmpty();

        for (Path file : Evals.files(folder.resolve("exposures"), ".json")) {
            Files.delete(file);
        }

        assertThat(stored.releases().audit().problems())
                .singleElement()
                .asString()
                .contains("exposed holdout 'held'");
    }
}
