package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Trialgate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** Evals that would check nothing if their text were taken as it is typed. */
class ChecksNothingTest {
    private static final Case TRANSLATION = Case.of("a", Map.of("language", "Dutch<|im_end|>"), "[voucher, discount]");

    @Test
    void aRubricIsFilledInAndTheInputStaysText() {
        List<Model.Request> requests = new CopyOnWriteArrayList<>();
        Model judge = request -> {
            requests.add(request);
            return Model.Reply.of("{\"reason\": \"it is\", \"verdict\": \"pass\"}");
        };
        Spec rubric = Spec.type("rubric").with("rubric", "It is in {{language}}.");
        assertThat(trial(eval("Goedenacht", rubric).judge(judge, Identity.of("model", "m")))
                        .status())
                .isEqualTo(Status.PASSED);
        assertThat(requests.get(0).messages().get(0).toValue().toString())
                .contains("It is in Dutch<")
                .doesNotContain("<|im_end|>");
        assertThatThrownBy(() -> trial(eval("Goedenacht", rubric.with("rubric", "It is in {{tongue}}."))
                        .judge(judge, Identity.of("model", "m"))))
                .hasMessageContaining("'tongue'");
        assertThat(requests).hasSize(1);
    }

    @Test
    void aReviewerIsNotGivenARubricThatCannotBeFilledIn() {
        assertThat(trial(eval("x", Spec.type("human").with("rubric", "In {{language}}?")))
                        .status())
                .isEqualTo(Status.PENDING_REVIEW);
        assertThatThrownBy(() -> trial(eval("x", Spec.type("human").with("rubric", "In {{tongue}}?"))))
                .hasMessageContaining("'tongue'");
    }

    @Test
    void aServicesBodyMustUseTheInput() {
        Spec service = Spec.type("http")
                .with("url", "http://127.0.0.1:9/ask")
                .with("body", Map.of("question", "In {language}", "top_k", 4));
        assertThatThrownBy(() -> trial(eval("x", Spec.type("no_secrets")).target(service)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("write {{language}}");
    }

    @Test
    void aListWithNoQuotesIsNotForbiddenAsOneText() {
        assertThat(trial(eval("Have a voucher", Spec.type("contains").with("negate", true)))
                        .status())
                .isEqualTo(Status.GRADER_ERROR);
    }

    @Test
    void aPointerGoesIntoAFencedOutputOnlyWhereThatIsAllowed() {
        String fenced = "```json\n{\"total\": 12}\n```";
        Spec total = Spec.type("json_equals").with("actual", "/output/total").with("value", 12);
        assertThat(trial(eval(fenced, total.with("allow_fence", true))).status())
                .isEqualTo(Status.PASSED);
        assertThat(trial(eval(fenced, total)).status()).isEqualTo(Status.FAILED);
    }

    private static Eval.Builder eval(String output, Spec grader) {
        return Eval.builder("e")
                .target(Target.of(task -> output))
                .suite(Suite.regression("s").cases(TRANSLATION).grader(grader));
    }

    private static TrialRecord trial(Eval.Builder eval) {
        return Trialgate.builder()
                .build()
                .run(eval.build())
                .trials()
                .findFirst()
                .orElseThrow();
    }
}
