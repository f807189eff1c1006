package io.trialgate.grader.deterministic;

import static io.trialgate.grader.deterministic.Grading.grade;
import static io.trialgate.grader.deterministic.Grading.json;
import static io.trialgate.grader.deterministic.Grading.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.Lists;
import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Response;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RankingTest {
    private static Grade rank(Spec spec, Object key, Object retrieved) {
        return grade(spec, Case.of("q", key), Response.of("said").withRetrieved(retrieved));
    }

    /** The scores were worked out from the definitions, apart from the code. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            recall    |   | ['a','b','c']              | ['x','a','y','b'] | 0.666667
            recall    | 2 | ['a','b','c']              | ['x','a','y','b'] | 0.333333
            precision |   | ['a','b','c']              | ['x','a','y','b'] | 0.5
            precision | 3 | ['a','b','c']              | ['x','a','y','b'] | 0.333333
            precision | 5 | ['a']                      | ['a']             | 0.2
            mrr       |   | ['b']                      | ['x','a','y','b'] | 0.25
            mrr       | 3 | ['b']                      | ['x','a','y','b'] | 0
            map       |   | ['a','b','c']              | ['x','a','y','b'] | 0.333333
            map       | 1 | ['a','b','c']              | ['a','b','c']     | 0.333333
            ndcg      |   | ['a','b']                  | ['a']             | 0.613147
            ndcg      | 1 | ['a','b']                  | ['a']             | 1
            ndcg      | 2 | {'a':3,'b':1}              | ['b','a']         | 0.796708
            ndcg      | 2 | {'a':1,'b':0,'c':-2}       | ['c','a','b']     | 0.630930
            recall    |   | {'a':2,'b':0,'c':-1}       | ['a']             | 1
            precision | 3 | ['a','b']                  | ['a','a','a','b'] | 0.333333
            recall    | 2 | ['a','b']                  | ['a','a','b']     | 0.5
            recall    |   | ['a','a','b']              | ['a']             | 0.5
            map       |   | ['a']                      | []                | 0
            recall    |   | [7,'8','009']              | ['7',8.0,9]       | 0.666667
            mrr       |   | 7                          | [3,7]             | 0.5
            mrr       |   | 'faq'                      | ['FAQ','faq.md']  | 0
            mrr       |   | ['faq.md']                 | ['see faq.md','faq.md: Returns are free.'] | 0.5
            mrr       |   | ['b']                      | [{'id':'a','text':'b'},{'metadata':{'source':'b'}}] | 0.5
            ndcg      |   | [{'id':'a','grade':0},{'id':'b','relevance':2},{'doc_id':'c','text':'t'}] | ['b','c'] | 1
            mrr       |   | {'id':7,'grade':2}         | ['id',7]          | 0.5
            """)
    void measures(String measure, @Nullable Integer k, String key, String retrieved, double score) {
        RankingSpec all = switch (measure) {
            case "map" -> Graders.averagePrecision(0.5);
            case "ndcg" -> Graders.ndcg(0.5);
            case "recall" -> Graders.recall(0.5);
            case "precision" -> Graders.precision(0.5);
            case "mrr" -> Graders.reciprocalRank(0.5);
            default -> throw new IllegalArgumentException(measure);
        };
        Spec spec = k == null ? all : all.top(k);
        Grade grade = rank(spec, json(key), json(retrieved));
        assertThat(grade.verdict())
                .as(grade.reason())
                .isEqualTo(score >= 0.5 ? Grade.Verdict.PASS : Grade.Verdict.FAIL);
        assertThat(grade.score()).isCloseTo(score, within(1e-6));
    }

    @Test
    void aMinimumIsMetExactly() {
        // (1/2 + 2/5 + 3/10) / 3 is 0.4, and less than that in floating point.
        List<Integer> ten = List.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10);
        assertThat(rank(Graders.averagePrecision(0.4), List.of(2, 5, 10), ten).passed())
                .isTrue();
        assertThat(rank(Graders.ndcg(1), ten, Lists.reverse(ten)).passed()).isTrue();
        assertThat(rank(Graders.averagePrecision(0.400001), List.of(2, 5, 10), ten)
                        .passed())
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[]",
                "{}",
                "{'a':0,'b':-1}",
                "['a','']",
                "['a',null]",
                "[['a',1]]",
                "{'a':0.5}",
                "{'a':'high'}",
                "{'a':1e30}",
                "[{'id':'a','rel':0}]",
                "[{'id':'a','rel':'0'}]",
                "[{'id':'a','label':'not relevant'}]",
                "[{'id':'a','metadata':{'relevance':0}}]",
                "[{'id':'a','relevant':false}]",
                "[{'id':'a','grade':1,'score':0}]",
                "[{'text':'a'}]",
                "[{'id':'a','grade':1},{'id':'a','grade':2}]",
                "'a, b'",
                "'[a, b]'",
                "'[1'"
            })
    void anUnusableKeyIsAnErrorWhateverWasRetrieved(String key) {
        Grade grade = rank(Graders.recall(0), json(key), List.of("a"));
        assertThat(grade.verdict()).isEqualTo(Grade.Verdict.ERROR);
        assertThat(grade.reason()).startsWith("the answer key");
    }

    @Test
    void cellsHoldListsAndGrades() {
        Spec all = Graders.ndcg(1);
        for (String key : List.of("[1, 2]", "['1', '2']", "{\"1\": 2, \"2\": 1}", "{'1': 2, '2': 1, '3': 0}")) {
            assertThat(rank(all, key, "[1, 2]").passed()).as(key).isTrue();
        }
        assertThat(rank(all.with("separator", ";"), "a; b", "b;a").passed()).isTrue();
        assertThat(rank(all, List.of("a"), "a;b").reason()).startsWith("expected a list of results");
    }

    @Test
    void nothingRetrievedFailsAndNothingReportedIsAnError() {
        Spec spec = Graders.recall(0.5).top(5);
        assertThat(rank(spec, "a", List.of()).reason())
                .isEqualTo("expected recall@5 of at least 0.5, found 0; nothing was retrieved; missing \"a\"");
        assertThat(grade(spec, "a", "said").verdict()).isEqualTo(Grade.Verdict.ERROR);
        assertThat(grade(spec.with("actual", "/retrieved"), "a", "said").verdict())
                .isEqualTo(Grade.Verdict.ERROR);
        assertThat(grade(spec.with("actual", "/output/ids"), "a", "{}").verdict())
                .isEqualTo(Grade.Verdict.FAIL);
        assertThat(grade(spec.with("actual", "/output/ids"), "a", "{\"ids\": [\"a\"]}")
                        .passed())
                .isTrue();
    }

    @Test
    void chunksAreComparedByTheFieldThatIsNamed() {
        Value chunks = json(
                "[{'id':1,'metadata':{'doc_id':7}},{'id':2,'metadata':{'doc_id':7}},{'id':3,'metadata':{'doc_id':1}}]");
        Spec spec = Graders.precision(1);
        assertThat(rank(spec, List.of(7), chunks).reason()).contains("knows result 1 as 7", "'item_key'");
        assertThat(rank(spec.with("item_key", "doc_id"), List.of(7, 1), chunks).reason())
                .endsWith("found 0.666; 2 of 3 results relevant, at rank 1, 3");
        assertThat(rank(spec.with("item_key", "page"), List.of(7), chunks).verdict())
                .isEqualTo(Grade.Verdict.ERROR);
    }

    @Test
    void scoresByIdAreNoRanking() {
        Spec negated = Graders.reciprocalRank(1).with("negate", true);
        assertThat(rank(negated, "a", json("{'b':0.1,'a':0.9}")).verdict()).isEqualTo(Grade.Verdict.FAIL);
    }

    @Test
    void mistakesInTheOptionsAreRefused() {
        assertThat(refusal(Graders.ndcg(1).with("measure", "ndgc"))).contains("did you mean 'ndcg'");
        assertThat(refusal(Graders.averagePrecision(1).top(0))).contains("k: ");
        assertThat(refusal(Spec.type("ranking").with("measure", "map"))).contains("'min' is missing");
    }
}
