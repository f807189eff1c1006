package io.trialgate.runtime;

import static io.trialgate.runtime.ScriptedModels.draft;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.value.Spec;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemplateTest {
    private static final Case TRANSLATION = Case.of("a", Map.of("language", "Dutch", "text", "Good night"), "yes");
    private final List<Model.Request> requests = new CopyOnWriteArrayList<>();
    private final Model model = request -> {
        requests.add(request);
        return Model.Reply.of("yes");
    };

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
   Speak {{language}}.              | Speak Dutch.
   {{#tone}}Be so.{{/tone}}Go.      | Go.
   {{^tone}}Be kind.{{/tone}}       | Be kind.
   Reply as {{"ok": true}}.         | Reply as {{"ok": true}}.
   {{=<% %>=}}Fill {{name}} in.     | Fill {{name}} in.
   """)
    void aSystemMessageMayNameTheInputsFields(String written, String sent) {
        run(written, "Translate {{text}}");
        assertThat(requests.get(0).messages().get(0).text()).isEqualTo(sent);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
   Be brief.          | Translate the text.                        | never uses the input
   Be brief.          | {{#txet}}Translate {{.}}{{/txet}}          | {{input}} or {{language}} or {{text}}
   Be brief.          | Translate {text}                           | write {{text}}
   Be brief.          | To {{language}}: ${text}                   | write {{text}}
   Speak {language}.  | {{text}}                                   | write {{language}}
   Speak {{tongue}}.  | {{text}}                                   | 'tongue'
   Be brief.          | {% if text %}{{text}}{% endif %}           | Mustache
   """)
    void aRequestThatWouldNotCarryTheInputIsRefusedBeforeAnyCall(String system, String prompt, String message) {
        assertThatThrownBy(() -> run(system, prompt))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
        assertThat(requests).isEmpty();
    }

    @Test
    void theSystemMessageAloneMayCarryTheInput() {
        assertThat(run("Translate {{text}}", "Begin.").decision()).isEqualTo(Decision.PASS);
    }

    @Test
    void aGradersValueIsFilledInAndNeverComparedAsTyped() {
        Spec avoids = Graders.contains().with("negate", true);
        assertThat(graded(avoids.with("value", "{{language}}")).cause()).contains("\"Dutch\" not to hold");
        assertThat(graded(avoids.with("value", "{{text}}")).status()).isEqualTo(Status.PASSED);
        assertThatThrownBy(() -> graded(avoids.with("value", "{{tongue}}"))).hasMessageContaining("'tongue'");
        assertThat(graded(avoids.with("value", "{{")).status()).isEqualTo(Status.PASSED);
        assertThat(graded(Graders.contains().with("value", List.of("In", "{{language}}")))
                        .status())
                .isEqualTo(Status.PASSED);
    }

    private Run run(String system, String prompt) {
        return Evals.run(
                draft(model, Evals.suite("s", TRANSLATION))
                        .targetOption("system", system)
                        .targetOption("prompt", prompt)
                        .build(),
                new RunOptions());
    }

    private static TrialRecord graded(Spec grader) {
        return Evals.only(Evals.run(
                Target.of(task -> "In Dutch, then."),
                Suite.regression("s").cases(TRANSLATION).grader(grader)));
    }

    @Test
    void aFieldNamedInputHidesTheWholeInput() {
        Case named = Case.of("a", Map.of("language", "Dutch", "input", "Good night"), "yes");
        Evals.run(
                draft(model, Evals.suite("s", named))
                        .targetOption("prompt", "To {{language}}: {{input}}")
                        .build(),
                new RunOptions());
        assertThat(ScriptedModels.asked(requests.get(0))).isEqualTo("To Dutch: Good night");
    }
}
