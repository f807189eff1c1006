package io.trialgate.grader.judge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Response;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Briefing;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RelevanceTest {
    private static final Response FOUND =
            Response.of("SAID").withRetrieved(List.of("ONE", Map.of("text", "TWO"), "THREE"));

    /** Verdicts such as "1+ 2-", for a relevant first passage and an irrelevant second. */
    private static FakeJudge judging(String verdicts) {
        return new FakeJudge(Stream.of(verdicts.split(" "))
                .map(each -> "{'number': " + each.substring(0, each.length() - 1) + ", 'reason': 'why', 'verdict': '"
                        + (each.endsWith("+") ? "relevant" : "irrelevant") + "'}")
                .collect(joining(", ", "{'passages': [", "]}")));
    }

    @ParameterizedTest
    @CsvSource({"relevant, PASS, 1", "partial, FAIL, 0.5", "evasive, FAIL, 0", "irrelevant, FAIL, 0", "pass, ERROR, 0"})
    void onlyAWholeAnswerPasses(String word, Grade.Verdict verdict, double score) throws Exception {
        FakeJudge judge = new FakeJudge(FakeJudge.verdict(word));
        Grade grade = judge.grade(Judges.answerRelevance(), FakeJudge.CASE, FOUND);
        assertThat(grade.verdict()).isEqualTo(verdict);
        assertThat(grade.score()).isEqualTo(score);
        assertThat(judge.material(0)).contains("QUESTION", "SAID").doesNotContain("KEY", "BACKGROUND", "ONE");
    }

    @ParameterizedTest
    @CsvSource({
        "1+ 2+ 3+, 1, PASS",
        "3+ 1+ 2-, 0.6, PASS",
        "1+ 2- 3+, 0.7, FAIL",
        "1- 2- 3-, 0, FAIL",
        "1+ 2+, 0.5, ERROR",
        "1+ 1+ 3+, 0.5, ERROR",
        "0+ 1+ 2+, 0.5, ERROR",
        "1+ 2+ 3+ 3-, 0.5, ERROR",
        "1+ 2.5+ 3+, 0.5, ERROR"
    })
    void eachPassageNeedsOneVerdict(String verdicts, double min, Grade.Verdict verdict) throws Exception {
        FakeJudge judge = judging(verdicts);
        assertThat(judge.grade(Judges.contextRelevance(min), FakeJudge.CASE, FOUND)
                        .verdict())
                .isEqualTo(verdict);
        assertThat(judge.material(0))
                .contains("QUESTION", "<passage-3-", "TWO")
                .doesNotContain("KEY", "BACKGROUND", "SAID");
    }

    @Test
    void repeatsAndBlanksEarnNothingAndOnlyTheFirstKAreShown() throws Exception {
        FakeJudge judge = judging("1+ 2+ 3+ 4-");
        Grade grade = judge.grade(
                Judges.contextRelevance(0.5).with("k", 4),
                FakeJudge.CASE,
                FOUND.withRetrieved("['A', 'A', ' ', 'B', 'FIFTH']"));
        assertThat(grade)
                .isEqualTo(Grade.fail(0.25, "1 of 4 passages relevant; passage 4 is not: why")
                        .withSpend(grade.spend()));
        assertThat(judge.material(0)).doesNotContain("FIFTH");
    }

    @Test
    void nothingIsNeverRelevantAndCostsNoCall() throws Exception {
        FakeJudge judge = new FakeJudge();
        Spec context = Judges.contextRelevance(0);
        assertThat(judge.grade(Judges.answerRelevance(), " ").verdict()).isEqualTo(Grade.Verdict.FAIL);
        for (Object nothing : List.of(List.of(), List.of(""), "[]", "")) {
            assertThat(judge.grade(context, FakeJudge.CASE, FOUND.withRetrieved(nothing))
                            .verdict())
                    .isEqualTo(Grade.Verdict.FAIL);
        }
        assertThat(judge.grade(context, "SAID").verdict()).isEqualTo(Grade.Verdict.ERROR);
        assertThat(judge.grade(context, FakeJudge.CASE, FOUND.withRetrieved(Collections.nCopies(101, "A")))
                        .reason())
                .contains("at most 100", "'k'");
        assertThat(judge.requests).isEmpty();
    }

    @Test
    void negationAndAnAnswerKeyAreRefused() {
        for (Spec spec : List.of(Judges.answerRelevance(), Judges.contextRelevance(1))) {
            assertThatThrownBy(() -> new FakeJudge().load(spec.with("negate", true)))
                    .hasMessageContaining("cannot be negated");
            assertThatThrownBy(() -> new FakeJudge().load(spec.with("value", "x")))
                    .hasMessageContaining("takes no answer key");
        }
    }

    @Test
    void severalPassagesAreNeverJudgedAsOne() throws Exception {
        List<String> both = List.of("USEFUL", "USELESS");
        for (Object wrapped : List.of(Map.of("documents", both), List.of(both), "{'documents': ['A', 'B']}")) {
            Grade grade = judging("1+").grade(Judges.contextRelevance(1), FakeJudge.CASE, FOUND.withRetrieved(wrapped));
            assertThat(grade.verdict()).isEqualTo(Grade.Verdict.ERROR);
            assertThat(grade.reason()).contains("expected a list of passages", "'actual'");
        }
        Spec pointed = Judges.contextRelevance(1).with("actual", "/retrieved/0");
        assertThat(judging("1+ 2-")
                        .grade(pointed, FakeJudge.CASE, FOUND.withRetrieved(List.of(both)))
                        .score())
                .isEqualTo(0.5);
    }

    @Test
    void anAttachmentThatTheJudgeIsNotShownIsNoQuestion() throws Exception {
        Case scan = Case.builder()
                .id("a")
                .attachment(Attachment.of("%PDF-1.7".getBytes(UTF_8)))
                .build();
        for (Spec spec : List.of(Judges.answerRelevance(), Judges.contextRelevance(1))) {
            assertThat(new FakeJudge()
                            .grade(spec.with("attachments", false), scan, FOUND)
                            .reason())
                    .contains("no input to judge relevance by");
        }
    }

    @Test
    void aReviewerIsToldTheThresholdAndShownNoMoreThanTheJudge() {
        Value options = new FakeJudge()
                .load(Judges.contextRelevance(0.5).with("k", 3).with("rubric", "Prices count."))
                .description();
        Briefing briefing = new JudgeGraderProvider.ContextRelevance().briefing(options);
        assertThat(briefing.rubric()).contains("at least 0.5", "first 3").endsWith("Prices count.");
        assertThat(briefing.shown()).isEqualTo(Briefing.Shown.NOTHING_MORE);
    }
}
