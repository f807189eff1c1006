package io.trialgate;

import static io.trialgate.Evals.*;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.ports.Plugins;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Trialgate;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class MissingArtifactsTest {
    private static final Plugins NONE = Plugins.from(ClassLoader.getPlatformClassLoader());
    private static final Suite FAQ = regression("faq").cases(testCase("a", "b"));

    @Test
    void whatTheStarterLeavesOutNamesItsArtifact() {
        assertThatThrownBy(answering().suite(FAQ.grader(expression("true")))::build)
                .hasMessageContaining("the grader 'expression' needs io.trialgate:eval-grader-cel on the class path");
        assertThatThrownBy(answering().environment(sqlite()).suite(FAQ)::build)
                .hasMessageContaining("the environment 'sqlite' needs io.trialgate:eval-adapters-agent");
        assertThatThrownBy(eval("e").target(http("http://127.0.0.1:9")).suite(FAQ)::build)
                .hasMessageContaining("the target 'http' needs io.trialgate:eval-adapters-agent");
        assertThatThrownBy(() ->
                        trialgate().store("postgresql://127.0.0.1:9/evals").build())
                .hasMessageContaining("the store 'postgresql' needs io.trialgate:eval-adapters-postgres");
        try (Trialgate trialgate = trialgate().build()) {
            assertThatThrownBy(() -> trialgate.fleet("temporal://127.0.0.1:9/default"))
                    .hasMessageContaining("the executor 'temporal' needs io.trialgate:eval-adapters-temporal");
        }
    }

    @Test
    void soDoesWhatItBrings() {
        assertThatThrownBy(answering()
                        .plugins(NONE)
                        .judge(anthropic("m"))
                        .embedding(gemini("m"))
                        .suite(regression("faq").cases(Path.of("faq.csv")).grader(contains()))::build)
                .hasMessageContainingAll(
                        "'anthropic' needs io.trialgate:eval-adapters-anthropic",
                        "the embedding model 'gemini' needs io.trialgate:eval-adapters-gemini",
                        "reading cases needs io.trialgate:eval-adapters-file",
                        "the grader 'contains' needs io.trialgate:eval-grader-deterministic");
        assertThatThrownBy(evalFromFile(Path.of("eval.yaml")).plugins(NONE)::build)
                .hasMessageContaining("reading an eval file needs io.trialgate:eval-adapters-file");
    }

    @Test
    void aMisspeltTypeIsRecognisedAlsoWithoutItsArtifact() {
        assertThatThrownBy(answering().suite(FAQ.grader(grader("expresion")))::build)
                .hasMessageContaining("unknown grader 'expresion'; did you mean 'expression'?");
        assertThatThrownBy(answering().suite(FAQ.grader(grader("acme")))::build)
                .hasMessageContaining("unknown grader 'acme'; known: ")
                .hasMessageNotContaining("expression");
    }

    private static Eval.Builder answering() {
        return eval("faq").target(target(task -> "yes"));
    }
}
