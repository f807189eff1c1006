package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Task;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.JudgeResult;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.review.ReviewItem;
import io.trialgate.runtime.CalibrationOptions;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Pile;
import io.trialgate.runtime.ReviewOptions;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** People, judges and promotions, where the graders are a turn's. */
class ConversationReviewTest {
    @TempDir
    Path folder;

    private final List<String> judged = new CopyOnWriteArrayList<>();

    @Test
    void aReviewerSeesTheConversationUpToTheGradedReply() throws IOException {
        Trialgate trialgate = open();
        Run run = trialgate.run(eval("""
                - id: c
                  turns: [one, {input: two, expected: key two, graders: [{type: human, rubric: "Apt to {{input}}?"}]}, three]
                  expected: last key
                  graders: [{type: human, rubric: Well ended?}]
                """));
        Pile pile = trialgate.reviews(run).pile(new ReviewOptions("ana"));

        assertThat(labelAll(pile, item -> ReviewItem.Choice.PASS))
                .containsExactlyInAnyOrder(
                        "Apt to two? INPUT one|re one|two OUTPUT re two REFERENCE key two",
                        "Well ended? INPUT one|re one|two|re two|three OUTPUT re three REFERENCE last key");
        assertThat(run.decision()).isEqualTo(Decision.INCONCLUSIVE);
        assertThat(trialgate.gate(run).decision()).isEqualTo(Decision.PASS);
    }

    @Test
    void aSheetShowsWhatTheSimulatedUserSaid() throws IOException {
        open().run(eval("- {id: c, user_instructions: Ask., graders: [{type: human, rubric: Kind?}]}"));

        Typed.command(folder.resolve("store"), false, "review", "--export", folder + "/sheet.csv");

        assertThat(folder.resolve("sheet.csv")).content().contains("user: more", "re more");
    }

    @Test
    void aTurnsJudgeIsSampledCalibratedAndNeededForPromotion() throws IOException {
        Trialgate trialgate = open();
        String cases = IntStream.range(0, 40)
                .mapToObj(i -> "- {id: c%d, turns: [hi, {input: %s, graders: [{type: rubric, rubric: Apt}]}, later]}\n"
                        .formatted(i, i % 2 == 0 ? "sweet" : "sour"))
                .collect(Collectors.joining());
        Run run = trialgate.run(eval(cases, Rule.passRate().atLeast(0.5)));
        assertThat(trialgate.calibrations().lacking(run))
                .map(JudgeResult::grader)
                .containsExactly("turn-2-rubric");
        assertThat(promote().exit()).isOne();

        List<String> shown = labelAll(
                trialgate.reviews(run).pile(new ReviewOptions("ana").sample(40)),
                item -> item.toString().contains("sweet") ? ReviewItem.Choice.PASS : ReviewItem.Choice.FAIL);
        trialgate.calibrations().calibrate(run, null, new CalibrationOptions());

        assertThat(shown)
                .hasSize(40)
                .containsOnly("Apt INPUT hi|re hi|sweet OUTPUT re sweet", "Apt INPUT hi|re hi|sour OUTPUT re sour");
        assertThat(judged)
                .allSatisfy(asked -> assertThat(asked).contains("re hi").doesNotContain("later"));
        assertThat(trialgate.calibrations().lacking(run)).isEmpty();
        assertThat(promote().exit()).isZero();
    }

    @Test
    void aTurnCannotBeComparedWithTheBaselinesLastReply() {
        assertThatThrownBy(() -> open().check(eval(
                        "- {turns: [{input: a, graders: [{type: pairwise, against: baseline, rubric: Apt}]}, b]}")))
                .hasMessageContaining("a turn's grader cannot compare with the baseline");
    }

    private Typed promote() {
        return Typed.command(folder.resolve("store"), false, "promote", "latest", "--approver", "ana");
    }

    private static List<String> labelAll(Pile pile, Function<ReviewItem, ReviewItem.Choice> choose) {
        List<String> shown = new ArrayList<>();
        for (Optional<ReviewItem> next = pile.next("");
                next.isPresent();
                next = pile.next(next.get().key())) {
            ReviewItem item = next.get();
            shown.add(item.parts().stream()
                    .map(part -> part.kind() + " "
                            + new Task(part.content())
                                    .messages().stream().map(Message::text).collect(Collectors.joining("|")))
                    .collect(Collectors.joining(" ", item.rubric() + " ", "")));
            pile.label(item.key(), choose.apply(item), "", Duration.ofSeconds(1));
        }
        return shown;
    }

    private Trialgate open() {
        return Trialgate.builder().store(folder.resolve("store")).build();
    }

    private Eval eval(String cases, Rule... rules) throws IOException {
        Eval.Builder eval = Talks.eval(Files.writeString(
                        folder.resolve("eval.yaml"), "name: e\nsuites:\n- name: s\n  cases:\n" + cases.indent(2)))
                .judge(Talks.judge(asked -> judged.add(asked) && asked.contains("sweet")), Identity.of("judge", "1"));
        Stream.of(rules).forEach(eval::rule);
        return eval.build();
    }
}
