package io.trialgate.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Identity;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResourceTest {
    @Test
    void anEvalInAFolderRunsWithItsOwnTargetOrAJavaOne() {
        assertThat(Platform.run(() -> EvalTests.ofResource("evals/capitals.yaml"))
                        .green())
                .containsExactly("gate: pass", "france");
        assertThat(Platform.run(() -> EvalTests.ofResource("/evals/capitals.yaml", Target.of(task -> "Lyon")))
                        .red())
                .containsOnlyKeys("release()", "gate: fail", "france");
    }

    @Test
    void anEvalInAJarFindsTheFilesBesideIt(@TempDir Path folder) throws IOException {
        Path jar = folder.resolve("my evals.jar");
        Map<String, String> files = Map.of(
                "a b/eval.yaml", """
                name: packed
                suites:
                  - {name: lines, cases: cases/one.jsonl, graders: [equals]}
                  - {name: table, cases: ../two.csv, graders: [equals]}
                  - {name: part, cases: "three.json#/rows", graders: [equals]}
                """,
                "a b/cases/one.jsonl", "{\"id\": \"one\", \"input\": \"q\", \"expected\": \"a\"}",
                "two.csv", "id,input,expected\ntwo,q,a\n",
                "a b/three.json", "{\"rows\": [{\"id\": \"three\", \"input\": \"q\", \"expected\": \"a\"}]}",
                "a b/system.md", "Be brief.");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                out.putNextEntry(new JarEntry(file.getKey()));
                out.write(file.getValue().getBytes(UTF_8));
            }
        }
        ScriptedModel model = ScriptedModel.saying("a");
        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
            Eval eval = Eval.fromResource("a b/eval.yaml", loader)
                    .target(model, Identity.of("script", "1"))
                    .targetOption("system_file", "system.md")
                    .build();
            assertThat(Platform.run(() -> EvalTests.of(eval)).green())
                    .containsExactly("gate: pass", "one", "two", "three");
        }
        assertThat(model.requests().get(0).messages().get(0).text()).isEqualTo("Be brief.");
    }

    @Test
    void aMissingResourceIsNamed() {
        assertThatThrownBy(() -> EvalTests.ofResource("evals/none.yaml"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("evals/none.yaml");
    }
}
