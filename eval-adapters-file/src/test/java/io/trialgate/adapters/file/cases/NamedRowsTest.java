package io.trialgate.adapters.file.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.RowReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NamedRowsTest {
    @TempDir
    Path folder;

    @Test
    void everyFormatGivesTheSameRows() throws IOException {
        assertThat(read("a.jsonl", "{\"Item \":\"007\",\"LABEL\":\"ok\",\"x\":1}\n\n{}\n"))
                .containsExactly("1 {\"item\":\"007\",\"label\":\"ok\"}");
        assertThat(read("a.json", "[\n{\"item\":\"007\",\"label\":\"ok\"}]"))
                .containsExactly("2 {\"item\":\"007\",\"label\":\"ok\"}");
        assertThat(read("a.csv", "\uFEFFx;Item; Label \r\n;;\r\n1;007;ok\r\n"))
                .containsExactly("3 {\"item\":\"007\",\"label\":\"ok\"}");
        assertThat(read("a.tsv", "item\tlabel\n007\t\n")).containsExactly("2 {\"item\":\"007\",\"label\":\"\"}");
        assertThat(read("a.yaml", "- {item: a, Label: ok}\n")).containsExactly("1 {\"item\":\"a\",\"label\":\"ok\"}");
    }

    @Test
    void refusedAndUnreadableRowsAreReportedTogether() throws IOException {
        Path file = Files.writeString(folder.resolve("a.jsonl"), "{\"item\":1}\n{oops\n3\n{\"other\":1}\n");
        assertThatThrownBy(() -> RowReader.read(Plugins.installed(), file, List.of("item"), row -> {
                    throw new IllegalArgumentException("no good");
                }))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll(
                        "a.jsonl:1: no good",
                        "a.jsonl:2: not valid JSON",
                        "a.jsonl:3: a row is",
                        "a.jsonl:4: expected columns");
    }

    @Test
    void aFileThatCannotHoldTheRowsIsRefused() {
        assertThatThrownBy(() -> read("a.csv", "a,b\n1,2\n")).hasMessageContaining("among item, label, but found a, b");
        assertThatThrownBy(() -> read("b.csv", "item,Item\n1,2\n"))
                .hasMessageContaining("two columns stand for 'item'");
        assertThatThrownBy(() -> read("a.xlsx", "item,label"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("CSV");
    }

    @Test
    void withNoNamesEveryColumnIsReadUnderTheFirstRow() throws IOException {
        Path file = Files.writeString(folder.resolve("all.csv"), "Topic\nrain;snow;hail\n");
        List<String> rows = new ArrayList<>();
        RowReader.read(
                Plugins.installed(),
                file,
                List.of(),
                row -> rows.add(row.get("Topic").text()));
        assertThat(rows).containsExactly("rain;snow;hail");
    }

    private List<String> read(String name, String text) throws IOException {
        List<String> rows = new ArrayList<>();
        RowReader.read(
                Plugins.installed(),
                Files.writeString(folder.resolve(name), text),
                List.of("item", "label"),
                row -> rows.add(row.location().line() + " " + row));
        return rows;
    }
}
