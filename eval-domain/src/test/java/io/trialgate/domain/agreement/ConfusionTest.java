package io.trialgate.domain.agreement;

import static io.trialgate.domain.agreement.Answer.PASS;
import static io.trialgate.domain.agreement.Answer.TIE;
import static io.trialgate.domain.agreement.Answer.UNREADABLE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.trialgate.domain.Scorecards;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfusionTest {
    @ParameterizedTest
    @CsvSource({
        "pp, pass/fail",
        "p?, pass/fail/unreadable",
        "11, output 1/output 2",
        "1t, output 1/output 2/tie",
        "tt, output 1/output 2/tie"
    })
    void showsATieOrAnUnreadableVerdictOnlyIfThereWasOne(String items, String columns) {
        assertThat(Scorecards.of(items).confusion().verdicts().stream()
                        .map(Answer::title)
                        .collect(joining("/")))
                .isEqualTo(columns);
    }

    @Test
    void anUnreadableVerdictIsAtWorstTheCommonestOtherLabel() {
        assertThat(Scorecards.of("1? 22 tt tt").confusion().resolved(false)[0]).containsExactly(0, 0, 1);
    }

    @Test
    void answersSurviveBeingWrittenAndRead() {
        assertThat(Answer.values()).allMatch(answer -> Answer.of(answer.word()) == answer);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Answer.of("maybe"))
                .withMessageContaining("maybe");
    }

    @Test
    void refusesWhatCannotHaveHappened() {
        Map.<String, Runnable>of(
                        "a count cannot be negative", () -> new Confusion(Map.of(PASS, Map.of(PASS, -1L))),
                        "no items", () -> new Confusion(Map.of(PASS, Map.of(PASS, 0L))),
                        "cannot be mixed", () -> Scorecards.of("pp 11"),
                        "negative", () -> new Share(0, 0, -1),
                        "needs a label", () -> Judgement.of("i", UNREADABLE, PASS),
                        "no second order", () -> new Judgement("i", PASS, List.of(PASS), PASS),
                        "i has a verdict of another kind", () -> Judgement.of("i", PASS, TIE),
                        "j has a verdict of another kind", () -> new Judgement("j", TIE, List.of(TIE), PASS))
                .forEach((message, make) -> assertThatIllegalArgumentException()
                        .isThrownBy(make::run)
                        .withMessageContaining(message));
    }
}
