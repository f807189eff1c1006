package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.ECHO;
import static io.trialgate.runtime.Evals.only;
import static io.trialgate.runtime.Evals.statuses;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.Usage;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Words;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.EmbeddingModel;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Target;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The grader {@code semantic}, and what the runtime does for any grader that asks for embeddings. */
class SemanticTest {
    private static final Spec NEAR = Graders.semantic(0.96);
    private static final Map<String, float[]> VECTORS = Map.of(
            "red", new float[] {1, 0},
            "crimson", new float[] {0.96f, 0.28f},
            "blue", new float[] {0, 2},
            "unred", new float[] {-1, 0},
            "zero", new float[] {0, 0},
            "nan", new float[] {1, Float.NaN},
            "infinite", new float[] {Float.POSITIVE_INFINITY, 0},
            "missing", new float[0],
            "longer", new float[] {1, 0, 0});

    private final List<List<String>> requests = new CopyOnWriteArrayList<>();
    private final Trialgate trialgate = Trialgate.builder().build();

    /** Any other text is red. Each request states 7 tokens and a cost of 1. */
    private EmbeddingModel.Reply colours(List<String> texts) {
        requests.add(texts);
        return new EmbeddingModel.Reply(
                texts.stream()
                        .map(text -> VECTORS.getOrDefault(text, new float[] {1, 0}))
                        .toList(),
                new Usage(7, 0, 0, BigDecimal.ONE, null),
                "e-1");
    }

    private static Eval.Builder draft(EmbeddingModel model, Suite suite) {
        return Evals.draft(ECHO, suite).embedding(model, Identity.of("model", "colours"));
    }

    /** The target says each text, where red is expected. */
    private static Suite saying(String... texts) {
        return Suite.regression("s")
                .cases(Stream.of(texts)
                        .map(text -> Case.of(Words.shorten(text, 12), text, "red"))
                        .toList())
                .grader(NEAR);
    }

    private static String[] shades(int count) {
        return IntStream.range(0, count).mapToObj(i -> "shade " + i).toArray(String[]::new);
    }

    private static Grade gradeOf(TrialRecord trial) {
        return trial.trial().grades().get(0).grade();
    }

    private static Spend spent(Run run) {
        return run.trials().map(trial -> gradeOf(trial).spend()).reduce(Spend.NONE, Spend::plus);
    }

    @Test
    void theScoreIsTheCosineToTheNearestAnswerAndNeverNegative() {
        Suite suite = Suite.regression("s")
                .grader(NEAR)
                .cases(
                        Case.of("crimson", "crimson", "red"),
                        Case.of("blue", "blue", "red"),
                        Case.of("unred", "unred", "red"),
                        Case.of("list", "blue", List.of("red", "blue")));
        Run run = trialgate.run(draft(this::colours, suite).build());
        assertThat(run.trials().map(trial -> gradeOf(trial).score())).containsExactly(0.96, 0.0, 0.0, 1.0);
        assertThat(statuses(run))
                .containsExactly("s/crimson PASSED", "s/blue FAILED", "s/unred FAILED", "s/list PASSED");
        assertThat(run.judgeRevisions()).containsExactly("e-1");
    }

    @Test
    void anEmptyOutputFailsWithNoCallEvenWhenNegated() {
        Suite suite = Suite.regression("s").cases(Case.of("a", "q", "red")).grader(NEAR.with("negate", true));
        Eval eval = draft(this::colours, suite).target(Target.of(task -> " ")).build();
        assertThat(only(trialgate.run(eval)).status()).isEqualTo(Status.FAILED);
        assertThat(requests).isEmpty();
    }

    @Test
    void anUnusableVectorIsAnErrorOfItsOwnTrialAndIsPaidFor() {
        Run run = trialgate.run(draft(this::colours, saying("zero", "nan", "infinite", "missing", "longer", "crimson"))
                .build());
        assertThat(run.trials().map(trial -> gradeOf(trial).reason().replace("a text could not be embedded: ", "")))
                .containsExactly(
                        "the vector is all zeros",
                        "the vector holds what is not a finite number",
                        "the vector holds what is not a finite number",
                        "the vector is missing",
                        "one vector has 2 numbers and another has 3",
                        "");
        assertThat(run.trials().limit(5)).allMatch(trial -> trial.status() == Status.GRADER_ERROR);
        assertThat(spent(run).tokens()).isEqualTo(7L * requests.size());
    }

    @Test
    void trialsShareRequestsAndTheirCostExactlyAndNoTextIsSentTwice() {
        Eval eval = draft(this::colours, saying(shades(300)).trials(2))
                .embeddingOptions(options -> options.with("batch_size", 25))
                .build();
        Run run = trialgate.run(eval, new RunOptions().concurrency(64));
        run.requirePass();
        assertThat(requests).hasSizeLessThan(150).allMatch(texts -> texts.size() <= 25);
        assertThat(requests.stream().flatMap(List::stream)).hasSize(301).doesNotHaveDuplicates();
        assertThat(spent(run).tokens()).isEqualTo(7L * requests.size());
        assertThat(spent(run).cost()).isEqualByComparingTo(BigDecimal.valueOf(requests.size()));
    }

    @Test
    void aPriceNeedsNoOutputAndACostLimitNeedsAPrice() {
        RunOptions limited = new RunOptions().maxCost(BigDecimal.TEN);
        Eval.Builder eval = draft(this::colours, saying("crimson"));
        assertThatThrownBy(() -> trialgate.run(eval.build(), limited))
                .hasMessageContaining("the embedding model's price");
        Run run = trialgate.run(
                eval.embeddingOptions(options -> options.with("price", Map.of("input", 1000)))
                        .build(),
                limited);
        assertThat(spent(run).cost()).isEqualByComparingTo("0.007");
    }

    @Test
    void aTextThatBreaksItsRequestFailsAlone() {
        for (Failure failure : List.of(
                Failure.target("too long"),
                Failure.environment("500"),
                Failure.environment("400").withoutRetry())) {
            EmbeddingModel picky = texts -> {
                if (texts.contains("shade 5")) {
                    throw failure;
                }
                return colours(texts);
            };
            Run run = trialgate.run(
                    draft(picky, saying(shades(40)))
                            .embeddingOptions(options -> options.with("retries", 0))
                            .build(),
                    new RunOptions().concurrency(40));
            assertThat(statuses(run))
                    .filteredOn(status -> !status.endsWith("PASSED"))
                    .containsExactly("s/shade 5 GRADER_ERROR");
        }
    }

    @Test
    void aModelThatCutsALongTextIsCaught() {
        String fits = "a".repeat(900);
        String cut = "b".repeat(1100);
        EmbeddingModel cutting = texts -> EmbeddingModel.Reply.of(texts.stream()
                .map(text -> new float[] {1000, Math.min(text.length(), 1000)})
                .toList());
        Run run = trialgate.run(
                draft(cutting, saying(fits, cut, "c".repeat(250_001))).build());
        assertThat(run.trials().map(TrialRecord::status))
                .containsExactly(Status.FAILED, Status.GRADER_ERROR, Status.GRADER_ERROR);
        assertThat(run.trials().skip(1).map(trial -> gradeOf(trial).reason()))
                .satisfiesExactly(
                        reason -> assertThat(reason).contains("reads only the start of a text of 1,100 characters"),
                        reason -> assertThat(reason).contains("the limit is 250,000"));

        EmbeddingModel refusing = texts -> {
            if (texts.stream().anyMatch(text -> text.length() > fits.length())) {
                throw Failure.target("too long");
            }
            return colours(texts);
        };
        trialgate.run(draft(refusing, saying(fits)).build()).requirePass();
    }

    @Test
    void anOutageIsRetriedAndAModelThatIsDownStopsTheRun() {
        AtomicInteger calls = new AtomicInteger();
        EmbeddingModel busyOnce = texts -> {
            if (calls.incrementAndGet() == 1) {
                throw Failure.throttled("busy").withRetryAfter(Duration.ofMillis(1));
            }
            return colours(texts);
        };
        trialgate.run(draft(busyOnce, saying("crimson")).build()).requirePass();
        assertThat(calls).hasValue(2);

        EmbeddingModel down = texts -> {
            throw Failure.environment("overloaded");
        };
        Run stopped = trialgate.run(draft(down, saying(shades(200)))
                .embeddingOptions(options -> options.with("retries", 0))
                .build());
        assertThat(stopped.decision()).isEqualTo(Decision.INCONCLUSIVE);
        assertThat(stopped.trials()).anyMatch(trial -> trial.status() == Status.NOT_RUN);
        trialgate
                .resume(
                        draft(this::colours, saying(shades(200)))
                                .embeddingOptions(options -> options.with("retries", 0))
                                .build(),
                        stopped,
                        new RunOptions().concurrency(50))
                .requirePass();
    }

    @Test
    void vectorsOfTwoRevisionsAreNotCompared() {
        EmbeddingModel changing =
                texts -> new EmbeddingModel.Reply(colours(texts).vectors(), null, "e-" + requests.size());
        Run run = trialgate.run(draft(changing, saying("crimson", "scarlet")).build(), new RunOptions().concurrency(1));
        assertThat(statuses(run)).containsExactly("s/crimson PASSED", "s/scarlet GRADER_ERROR");
        assertThat(run.trials().skip(1).map(trial -> gradeOf(trial).reason()))
                .singleElement()
                .asString()
                .contains("changed from \"e-1\" to \"e-2\"");
    }

    @Test
    void theCacheKeepsACasesVectorsUntilItIsPurged(@TempDir Path folder) throws IOException {
        Eval eval = draft(this::colours, saying("crimson", "scarlet")).build();
        try (Trialgate stored = Evals.open(folder)) {
            Spend first = spent(stored.run(eval, new RunOptions().cache()));
            requests.clear();
            Run again = stored.run(eval, new RunOptions().cache());
            assertThat(requests).isEmpty();
            assertThat(spent(again)).isEqualTo(first);
            assertThat(again.judgeRevisions()).containsExactly("e-1");

            assertThat(Evals.files(folder.resolve("cache"), ".jsonl")).hasSize(2);
            stored.purge(Purge.ofCase("crimson").by("Ada").because("asked"));
            assertThat(Evals.allText(folder.resolve("cache")))
                    .contains("scarlet")
                    .doesNotContain("crimson");
        }
    }

    @Test
    void criticalCasesSecretsAndErrorsStayOutOfTheCache(@TempDir Path folder) {
        List<Eval.Builder> evals = List.of(
                draft(
                        this::colours,
                        Suite.critical("s").cases(Case.of("a", "red", "red")).grader(NEAR)),
                draft(this::colours, saying("red").with("keep", "grades")),
                draft(
                        this::colours,
                        saying("someone@example.com").grader(Graders.noSecrets().with("required", false))),
                draft(
                                this::colours,
                                Suite.regression("s")
                                        .cases(Case.of("a", "red", "a-very-secret-value"))
                                        .grader(NEAR))
                        .variables(Map.of("MY_API_KEY", "a-very-secret-value")),
                draft(this::colours, saying("zero")));
        try (Trialgate stored = Evals.open(folder)) {
            evals.forEach(eval -> stored.run(eval.build(), new RunOptions().cache()));
        }
        assertThat(requests).hasSize(evals.size());
        assertThat(folder.resolve("cache")).doesNotExist();
    }

    @Test
    void aRegradeAsksOnlyIfTheModelOrTheGraderChanged() {
        Eval eval = draft(this::colours, saying("crimson")).build();
        Run run = trialgate.run(eval);
        trialgate
                .regrade(
                        run,
                        draft(this::colours, saying("crimson"))
                                .embeddingOptions(options -> options.with("batch_size", 5))
                                .build())
                .requirePass();
        assertThat(requests).hasSize(1);
        Run other = trialgate.regrade(
                run,
                draft(this::colours, saying("crimson"))
                        .embedding(this::colours, Identity.of("model", "other"))
                        .build());
        assertThat(requests).hasSize(2);
        assertThat(other.manifest().digests().get("evaluator"))
                .isNotEqualTo(run.manifest().digests().get("evaluator"));
    }

    @Test
    void itIsCheckedAndCalibratedAsAJudgeIs(@TempDir Path folder) throws IOException {
        Eval eval = draft(this::colours, saying("crimson")).build();
        trialgate.check(eval).throwIfBroken();
        assertThat(requests).isEmpty();
        assertThatThrownBy(
                        () -> trialgate.check(eval, new CheckOptions().judges()).throwIfBroken())
                .hasMessageContaining("trivial_passes");

        Run run = trialgate.run(eval);
        assertThat(trialgate.calibrations().lacking(run)).hasSize(1);
        Path labels = Files.writeString(
                folder.resolve("labels.csv"), "input,expected,output,label\nq,red,crimson,pass\nq,red,blue,fail\n");
        var unused = trialgate.calibrations().calibrate(eval, "semantic", labels);
        assertThat(trialgate.calibrations().lacking(run)).isEmpty();
    }

    @Test
    void itNeedsAnEmbeddingModel() {
        assertThatThrownBy(() -> Evals.eval(ECHO, saying("red"))).hasMessageContaining("give the eval an 'embedding'");
    }
}
