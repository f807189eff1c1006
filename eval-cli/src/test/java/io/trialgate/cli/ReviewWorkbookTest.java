package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.RowReader;
import io.trialgate.support.io.GeneratedFiles;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReviewWorkbookTest {
    private static final List<String> OUTPUTS = List.of("=1+2", " 007\n<&>", "a_x000D_b", "x" + "😀".repeat(20_000));

    @TempDir
    Path folder;

    private Path sheet;

    @BeforeEach
    void exportASheet() throws IOException {
        Files.write(
                folder.resolve("cases.jsonl"),
                OUTPUTS.stream()
                        .map(output -> Json.write(Value.object()
                                .put("input", output)
                                .put("output", output)
                                .build()))
                        .toList());
        assertThat(type("run", writeEval()).exit()).isEqualTo(3);
        sheet = folder.resolve("sheet.xlsx");
        assertThat(type("review", "--export", sheet.toString()).exit()).isZero();
    }

    @Test
    void textStaysTextAndALongOneIsMarked() {
        List<Spec> rows = new ArrayList<>();
        RowReader.read(Plugins.installed(), sheet, List.of("output"), rows::add);
        assertThat(rows)
                .map(row -> row.get("output").text())
                .containsExactlyInAnyOrder(
                        "=1+2", " 007\n<&>", "a_x000D_b", "x" + "😀".repeat(15_999) + "… [cut: 4,001 more characters]");
    }

    @Test
    void labelsAreReadBack() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(sheet)) {
            Path cells = zip.getPath("xl/worksheets/sheet1.xml");
            Files.writeString(
                    cells,
                    Files.readString(cells)
                            .replaceAll("<c r=\"(B[2-5])\".*?</c>", "<c r=\"$1\" t=\"str\"><v>Pass</v></c>"));
        }
        assertThat(type("review", "--import", sheet.toString(), "--reviewer", "a")
                        .out())
                .contains("Stored 4 labels");
        assertThat(type("gate").exit()).isZero();
    }

    @Test
    void theSheetAndItsLockFilesAreNoPartOfABuild() throws IOException {
        assertThat(GeneratedFiles.isOutput(sheet)).isTrue();
        for (String name : List.of("~$sheet.xlsx", ".~lock.sheet.xlsx#", "other.xlsx")) {
            assertThat(GeneratedFiles.isOutput(Files.writeString(folder.resolve(name), "a name")))
                    .isEqualTo(name.contains("sheet"));
        }
    }

    @Test
    void otherKindsOfWorkbookAreNotWritten() {
        Path other = folder.resolve("sheet.ods");
        assertThat(type("review", "--export", other.toString()).exit()).isEqualTo(2);
        assertThat(other).doesNotExist();
    }

    private String writeEval() throws IOException {
        return Files.writeString(folder.resolve("eval.yaml"), """
                name: demo
                target: {type: recorded}
                suites: [{name: s, graders: [{type: human, rubric: Polite}], cases: cases.jsonl}]
                """).toString();
    }

    private Typed type(String... arguments) {
        return Typed.command(folder.resolve("store"), false, arguments);
    }
}
