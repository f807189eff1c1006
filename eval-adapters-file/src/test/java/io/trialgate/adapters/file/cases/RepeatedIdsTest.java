package io.trialgate.adapters.file.cases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.CaseEditor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepeatedIdsTest {
    @TempDir
    private Path path;

    @Test
    void repeatsAreNumberedInTheFilesOrderWhicheverBatchIsDecodedFirst() throws IOException {
        Folder folder = new Folder(path)
                .with(
                        "a.csv",
                        IntStream.range(0, 9000).mapToObj(i -> "q" + i % 2500).collect(joining("\n", "input\n", "")));
        List<String> ids = IntStream.range(0, 9000)
                .mapToObj(i -> Case.idFor(Value.of("q" + i % 2500)) + (i < 2500 ? "" : "-" + (i / 2500 + 1)))
                .toList();
        assertThat(folder.live("cases: a.csv").stream().map(Case::id).toList()).isEqualTo(ids);
        assertThat(folder.warnings).singleElement().asString().contains("a.csv:2502", "6,500 such rows");
    }

    @Test
    void aRowIsNotMovedIfALaterOneWouldTakeOverItsId() throws IOException {
        new Folder(path)
                .with("a.csv", "input\nq\nq\nq\n")
                .with("b.csv", "input\nr\n")
                .with("eval.yaml", "suites: [{name: a, cases: a.csv}, {name: b, cases: b.csv}]");
        FileCaseEditor editor = new FileCaseEditor();
        assertThatThrownBy(() -> editor.move(
                        path.resolve("eval.yaml"), "a", Case.idFor(Value.of("q")) + "-2", "b", Value.MISSING))
                .hasMessageContainingAll("a.csv:3", "give these rows ids");
    }

    @Test
    void aRepeatCanBeEditedInJsonLinesThatAreNamedJson() throws IOException {
        new Folder(path)
                .withRows("a.json", "'input':'q'", "'input':'q'")
                .with("eval.yaml", "suites: [{name: s, cases: a.json}]");
        try (CaseEditor.Draft draft = new FileCaseEditor()
                .set(
                        path.resolve("eval.yaml"),
                        "s",
                        Case.idFor(Value.of("q")) + "-2",
                        Value.from(Map.of("retired", "twice")))) {
            draft.commit();
        }
        assertThat(Files.readAllLines(path.resolve("a.json"), UTF_8))
                .containsExactly("{\"input\":\"q\"}", "{\"input\":\"q\",\"retired\":\"twice\"}");
    }
}
