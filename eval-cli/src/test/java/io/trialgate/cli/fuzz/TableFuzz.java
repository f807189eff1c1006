package io.trialgate.cli.fuzz;

import static io.trialgate.cli.fuzz.Fuzz.json;
import static io.trialgate.cli.fuzz.Fuzz.require;
import static io.trialgate.cli.fuzz.Fuzz.scratch;
import static io.trialgate.cli.fuzz.Fuzz.text;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.RowReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

final class TableFuzz implements Fuzz.Parser {
    private static final List<String> COLUMNS = List.of("input", "label");

    private final Plugins plugins = Plugins.installed();
    private final Path file = scratch(".csv");

    @Override
    public List<String> seeds() {
        return json(
                "input,label\na,b\n",
                "sep=#\ninput#label\na#b",
                "\uFEFFsep=;\r\nTitle\r\n\r\nInput ;label;;\r\n'a\r\n''b';c\r\n",
                "x, input, x\n1, 'a', 2\n",
                "input\tlabel|x\na\tb");
    }

    @Override
    public void check(byte[] input) throws IOException {
        try {
            read(Files.write(file, input))
                    .forEach(row -> require(COLUMNS.containsAll(row.fields().keySet()), "an unasked column"));
        } catch (InvalidInputException refused) {
            require(!refused.problems().isEmpty(), "a refusal with no cause");
        }
        String cell = text(input);
        List<Value> rows = read(Files.writeString(file, "input,label\n\"" + cell.replace("\"", "\"\"") + "\",x\n"));
        require(
                rows.equals(List.of(Value.from(Map.of("input", cell.replace("\r\n", "\n"), "label", "x")))),
                "a quoted cell changed");
    }

    private List<Value> read(Path table) {
        List<Value> rows = new ArrayList<>();
        RowReader.read(plugins, table, COLUMNS, row -> rows.add(row.value()));
        return rows;
    }
}
