package io.trialgate.domain.internal.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Results;
import io.trialgate.domain.results.CaseIds;
import io.trialgate.domain.results.Timing;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CaseScoreTest {
    private static final CaseScore PLAIN = CaseScore.of(Results.spending("a", 12, 30, "0.50"));

    @Test
    void isOneShortLineWithLatencyOnRequest() {
        assertThat(JsonWriter.asGiven().value(PLAIN.toValue(List.of())).toString())
                .isEqualTo(
                        "{\"id\":\"a\",\"content\":\"" + Fingerprint.of(Value.of("a"))
                                + "\",\"passed\":1,\"score\":1,\"tokens\":30,\"cost\":0.5,\"graders\":{\"g\":{\"passed\":1,\"score\":1}}}");
        assertThat(PLAIN.toValue(Timing.ALL).get("latency")).hasToString("[12]");
    }

    @Test
    void survivesWritingAndPacking() {
        Random random = new Random(1);
        List<CaseScore> scores = Stream.concat(
                        Stream.of("Aa", "BB", "万\ud800"),
                        IntStream.range(0, 300).mapToObj(i -> "c" + i))
                .map(id -> CaseScore.of(Results.random(id, random)))
                .toList();
        PackedCases packed = new PackedCases();
        scores.forEach(packed::add);
        for (CaseScore score : scores) {
            assertThat(CaseScore.from(score.toValue(Timing.ALL)))
                    .isEqualTo(score)
                    .isNotEqualTo(PLAIN);
            assertThat(packed.get(packed.indexOf(score.id()))).isEqualTo(score);
        }
        assertThat(packed.indexOf("absent")).isNegative();
    }

    @Test
    void refusesADamagedLine() {
        Map<String, List<Object>> damage = Map.of(
                "id", List.of(7, " "),
                "content", List.of("abc", "z".repeat(32)),
                "passed", List.of(0, -1, 1.5, "1", 2, 1e30),
                "score", List.of(2, "1", List.of(1, 0), List.of(0, 1), List.of(1), new BigDecimal("1e-999999999")),
                "retried", List.of(2),
                "tags", List.of("t", List.of(1)),
                "graders", List.of(List.of(), Map.of("g", 1)),
                "latency", List.of(List.of(1, 2), List.of(-1)),
                "cost", List.of(-1),
                "pased", List.of(1));
        damage.forEach((key, values) -> values.forEach(value -> assertThatIllegalArgumentException()
                .as("%s: %s", key, value)
                .isThrownBy(() -> CaseScore.from(PLAIN.toValue(Timing.ALL).toBuilder()
                        .put(key, Value.from(value))
                        .build()))));
    }

    @Test
    void aBaselineRefusesRepeatsAndStrays() {
        Baseline.Builder builder = Baseline.builder().suite("s", "d").add("s", PLAIN);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.add("s", PLAIN))
                .withMessageContaining("'a'");
        assertThatIllegalArgumentException().isThrownBy(() -> builder.suite("s", "d"));
        assertThatIllegalArgumentException().isThrownBy(() -> builder.add("t", PLAIN));
    }

    @Test
    void onlyTheSmallestIdsAreNamed() {
        IdSet ids = new IdSet();
        IntStream.range(0, 100).forEach(i -> ids.add("c" + (100 + i * 37 % 100)));
        assertThat(ids.toIds())
                .isEqualTo(new CaseIds(
                        100, IntStream.range(100, 150).mapToObj(i -> "c" + i).toList()));
    }

    @Test
    void aBaselineGivesItsCasesBackInTheOrderOfTheirIds() {
        CaseScore second = CaseScore.of(Results.result("b", "f"));
        Baseline baseline = Baseline.builder()
                .suite("s", "d")
                .add("s", second)
                .add("s", PLAIN)
                .build();
        assertThat(baseline.graders()).isEqualTo(Map.of("s", "d"));
        assertThat(baseline.cases("s")).containsExactly(PLAIN, second);
    }

    @Test
    void keepsAllThatWasSpentAndATimeOfNothing() {
        List<NamedGrade> grades = List.of(new NamedGrade("g", true, Grade.pass().withSpend(Results.spend(4, "0"))));
        Effort effort = new Effort(0, 0, false, Results.spend(1, "0"), Results.spend(2, "0"));
        Value line = CaseScore.of(Results.graded("a", grades, effort)).toValue(Timing.ALL);
        assertThat(line.get("tokens")).hasToString("7");
        assertThat(line.get("latency")).hasToString("[0]");
        assertThat(CaseScore.of(Results.result("a", "p")).toValue(Timing.ALL).get("latency"))
                .isEqualTo(Value.MISSING);
    }

    @Test
    void saysWhatIsWrongWithALine() {
        Value bare = Value.from(Map.of("id", "a", "content", "0".repeat(32)));
        Map.of(
                        "it counts no trials", bare.toBuilder().put("score", 1),
                        "not missing", bare.toBuilder().put("failed", 1),
                        "runs backwards", bare.toBuilder().put("not_run", 1).put("score", Value.from(List.of(1, 0))))
                .forEach((message, line) -> assertThatIllegalArgumentException()
                        .isThrownBy(() -> CaseScore.from(line.build()))
                        .withMessageContaining(message));
    }
}
