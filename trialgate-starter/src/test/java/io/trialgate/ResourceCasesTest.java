package io.trialgate;

import static io.trialgate.Evals.*;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Trialgate;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResourceCasesTest {
    private static final byte[] PDF = "%PDF-1.4\n1 0 obj\n<<>>\nendobj\n%%EOF\n".getBytes(UTF_8);
    private static final Suite SCANS = regression("scans")
            .casesFromResource("evals/scans.csv")
            .map("attachments", "scan")
            .grader(number());

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void casesAttachmentsAndOtherFilesAreReadFromAFolderOrAJar(boolean inJar) throws IOException {
        Suite suite = SCANS.grader(jsonSchema().schemaFile("classpath:/evals/size.json"));
        try (URLClassLoader loader = resources(inJar, "pdf/a.pdf");
                Trialgate trialgate = trialgate().store(folder.resolve("store")).build()) {
            Run run = trialgate.run(measuring(loader).suite(suite).build()).requirePass();
            assertThat(run.trials()).hasSize(1);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anAttachmentCannotLieOutsideTheFolderOfItsCases(boolean inJar) throws IOException {
        try (URLClassLoader loader = resources(inJar, "../outside.pdf");
                Trialgate trialgate = trialgate().build()) {
            assertThatThrownBy(
                            () -> trialgate.run(measuring(loader).suite(SCANS).build()))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining("it leads outside");
        }
    }

    @Test
    void aGraderInADataFileCannotReadTheClassPath() throws IOException {
        try (URLClassLoader loader = resources(false, "pdf/a.pdf");
                Trialgate trialgate = trialgate().build()) {
            Path cases = Files.writeString(folder.resolve("own.jsonl"), """
                    {"input": "a", "graders": [{"type": "json_schema", "schema_file": "classpath:evals/size.json"}]}
                    """);
            assertThatThrownBy(() -> trialgate.run(measuring(loader)
                            .suite(regression("own").cases(cases))
                            .build()))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining("classpath:evals/size.json");
        }
    }

    @Test
    void aMissingResourceIsNamed() {
        assertThatThrownBy(measuring(getClass().getClassLoader()).suite(SCANS)::build)
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("\"evals/scans.csv\" on the class path");
    }

    /** The target answers with the size of the attachment that it could read. */
    private static Eval.Builder measuring(ClassLoader loader) {
        return eval("scans").plugins(Plugins.from(loader)).target(target(task -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            task.attachments().get(0).writeTo(bytes);
            return bytes.size();
        }));
    }

    private URLClassLoader resources(boolean inJar, String attachment) throws IOException {
        Path root = folder.resolve(inJar ? "my cases.jar" : "my classes");
        if (inJar) {
            try (FileSystem jar = FileSystems.newFileSystem(root, Map.of("create", true))) {
                write(jar.getPath("/"), attachment);
            }
        } else {
            write(root, attachment);
        }
        return new URLClassLoader(new URL[] {root.toUri().toURL()}, getClass().getClassLoader());
    }

    private static void write(Path root, String attachment) throws IOException {
        Files.write(Files.createDirectories(root.resolve("evals/pdf")).resolve("a.pdf"), PDF);
        Files.write(root.resolve("outside.pdf"), PDF);
        Files.writeString(
                root.resolve("evals/scans.csv"), "input,scan,expected\nHow large?," + attachment + "," + PDF.length);
        Files.writeString(root.resolve("evals/size.json"), "{\"type\": \"integer\"}");
    }
}
