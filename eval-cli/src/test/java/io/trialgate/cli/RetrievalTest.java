package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.review.ReviewItem;
import io.trialgate.ports.EmbeddingModel;
import io.trialgate.ports.Model;
import io.trialgate.runtime.CalibrationOptions;
import io.trialgate.runtime.CalibrationResult;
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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reviews, calibrations and promotions, for the graders of retrieval and meaning. */
class RetrievalTest {
    @TempDir
    Path folder;

    /** Half of the cases find the right passage and say the right thing. */
    private Eval eval(String grader) throws IOException {
        Files.writeString(
                folder.resolve("cases.csv"),
                IntStream.range(0, 40)
                        .mapToObj(i -> "q%d,sweet,BACKGROUND,%s said,\"['%2$s found']\"\n"
                                .formatted(i, i % 2 == 0 ? "sweet" : "sour"))
                        .collect(Collectors.joining("", "input,expected,context,output,retrieved\n", "")));
        Path file = Files.writeString(folder.resolve("eval.yaml"), """
                name: search
                target: {type: recorded, identity: {git: a1}}
                suites: [{name: s, cases: cases.csv, graders: [%s]}]
                gate: [{metric: pass_rate, min: 0.5}]
                """.formatted(grader));
        return Eval.from(file)
                .judge(RetrievalTest::judge, Identity.of("model", "j"))
                .embedding(
                        texts -> EmbeddingModel.Reply.of(texts.stream()
                                .map(text -> new float[] {text.contains("sweet") ? 1 : -1})
                                .toList()),
                        Identity.of("model", "e"))
                .build();
    }

    private static Model.Reply judge(Model.Request request) {
        String shown = request.messages().get(1).text();
        String verdict = "'reason': 'r', 'verdict': '" + (shown.contains("sweet") ? "relevant" : "irrelevant") + "'";
        String reply =
                shown.contains("<passage") ? "{'passages': [{'number': 1, " + verdict + "}]}" : "{" + verdict + "}";
        return Model.Reply.of(reply.replace('\'', '"'));
    }

    private Trialgate open() {
        return Trialgate.builder().store(folder.resolve("store")).build();
    }

    private Typed promote() {
        return Typed.command(folder.resolve("store"), false, "promote", "latest", "--approver", "ana");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {type: answer_relevance}   | sweet said  | found
            {type: context_relevance}  | sweet found | said
            {type: semantic, min: 0.9} | sweet said  | found
            """)
    void itIsSampledCalibratedAndNeededForPromotion(String grader, String good, String unseen) throws IOException {
        Trialgate trialgate = open();
        Run run = trialgate.run(eval(grader));
        run.requirePass();
        assertThat(promote().toString()).contains("has no calibration");

        Pile pile = trialgate.reviews(run).pile(new ReviewOptions("ana").sample(40));
        List<String> shown = new ArrayList<>();
        for (Optional<ReviewItem> next = pile.next("");
                next.isPresent();
                next = pile.next(next.get().key())) {
            String parts = next.get().parts().toString();
            shown.add(parts);
            pile.label(
                    next.get().key(),
                    parts.contains(good) ? ReviewItem.Choice.PASS : ReviewItem.Choice.FAIL,
                    "",
                    Duration.ofSeconds(1));
        }
        trialgate.calibrations().calibrate(run, null, new CalibrationOptions());

        assertThat(shown).hasSize(40).noneMatch(item -> item.contains(unseen));
        assertThat(promote().exit()).isZero();
    }

    @Test
    void labelsOfPassagesNeedNoOutput() throws IOException {
        Path labels = Files.writeString(
                folder.resolve("labels.csv"),
                "input,retrieved,label\na,\"['sweet']\",pass\nb,\"['sour']\",fail\nc,[],fail\n");
        CalibrationResult result =
                open().calibrations().calibrate(eval("{type: context_relevance}"), "context_relevance", labels);
        assertThat(result.scorecard().hasVerdicts()).isTrue();
        assertThat(result.disagreements()).isEmpty();
    }
}
