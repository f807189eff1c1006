package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Target;
import io.trialgate.runtime.CaseEdit;
import io.trialgate.runtime.CaseFiles;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Trialgate;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Edits seeded files of every format and layout, and compares their bytes with those of files written afresh. */
class CaseEditPropertyTest {
    private static final List<String> BITS = List.of(
            "a",
            "007",
            "NO",
            "1.10",
            " ",
            ", ",
            ";",
            "\t",
            "\"",
            "'",
            ": ",
            " # no comment",
            "- ",
            "\n",
            "{",
            "]",
            "\\",
            "é",
            "日本",
            "😀",
            "\u2028",
            "\u0085",
            "*x",
            "null");

    @TempDir
    Path folder;

    private enum Form {
        JSONL("jsonl", "", "{\"id\": %s, \"input\": %s}\n", "", ""),
        JSON("json", "[\n", "\t{\"id\":%s,\"input\":%s}", ",\n", "\n]\n"),
        PRETTY("json", "{\"n\": 1, \"data\": [\n", "  {\n    \"id\": %s,\n    \"input\": %s\n  }", ",\n", "\n]}\n"),
        ONE_LINE("json", "[", "{\"id\": %s, \"input\": %s}", ", ", "]\n"),
        CSV("csv", "id,Question,added_reason,retired\n", "%s,%s,,\n", "", ""),
        SEMICOLONS("csv", "sep=;\nid;input;Added Reason;Retired\n", "%s;%s;;\n", "", ""),
        TSV("tsv", "id\tinput\tadded_reason\tretired\n", "%s\t%s\t\t\n", "", ""),
        BLOCK("yaml", "# 😀 cases\n", "- id: %s\n  input: %s\n", "", "# end\n"),
        INDENTED("yaml", "cases:\n", "  -\n    id: %s\n    input: %s\n", "", ""),
        BRACES("yaml", "", "- {id: %s, input: %s}\n", "", ""),
        FLOW("yaml", "[ # all\n", "  {id: %s, input: %s},\n", "", "]\n");

        final String extension;
        final String head;
        final String row;
        final String between;
        final String tail;

        Form(String extension, String head, String row, String between, String tail) {
            this.extension = extension;
            this.head = head;
            this.row = row;
            this.between = between;
            this.tail = tail;
        }
    }

    private record Style(Form form, String newline, boolean mark, boolean lastNewline, Charset encoding) {
        static Style draw(Random random, Form form) {
            boolean wide = random.nextInt(5) == 0;
            return new Style(
                    form,
                    random.nextBoolean() ? "\n" : "\r\n",
                    wide || random.nextBoolean(),
                    random.nextBoolean(),
                    wide ? UTF_16LE : UTF_8);
        }

        byte[] write(Map<String, String> inputs) {
            String text = inputs.entrySet().stream()
                    .map(each -> String.format(
                            form.row.replace("\n", newline), quoted(each.getKey()), quoted(each.getValue())))
                    .collect(joining(
                            form.between.replace("\n", newline),
                            form.head.replace("\n", newline),
                            form.tail.replace("\n", newline)));
            return ((mark ? "\uFEFF" : "") + text.substring(0, text.length() - (lastNewline ? 0 : newline.length())))
                    .getBytes(encoding);
        }

        String suite(String name) {
            return "  - {name: %s, cases: %s.%s, encoding: %s, graders: [{type: regex, pattern: x}]}\n"
                    .formatted(name, name, form.extension, encoding.equals(UTF_8) ? "UTF-8" : "UTF-16");
        }

        private String quoted(String text) {
            return form.extension.endsWith("sv")
                    ? '"' + text.replace("\"", "\"\"") + '"'
                    : Json.write(Value.of(text)).replace("\u2028", "\\u2028").replace("\u0085", "\\u0085");
        }
    }

    static IntStream seeds() {
        return IntStream.range(0, Form.values().length * Form.values().length);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aCaseThatPassesThroughAFileLeavesNoTraceInIt(int seed) throws IOException {
        Random random = new Random(seed * 7919L);
        Form[] forms = Form.values();
        Style home = Style.draw(random, forms[seed / forms.length]);
        Style away = Style.draw(random, forms[seed % forms.length]);
        Map<String, String> inputs = inputs(random, "h", 2 + random.nextInt(3));
        byte[] awayBefore = away.write(inputs(random, "a", 1 + random.nextInt(3)));
        Path homeFile = Files.write(folder.resolve("home." + home.form().extension), home.write(inputs));
        Path awayFile = Files.write(folder.resolve("away." + away.form().extension), awayBefore);
        Path eval = Files.writeString(
                folder.resolve("eval.yaml"),
                "name: e\nsuites:\n" + home.suite("home") + away.suite("away")
                        + "target: {type: command, command: [cat]}\n");
        String id = "h" + random.nextInt(inputs.size());
        String reason = text(random);
        Map<String, String> rest = new LinkedHashMap<>(inputs);
        rest.remove(id);

        try (Trialgate trialgate = Trialgate.builder().build()) {
            CaseFiles cases = trialgate.cases(eval);
            cases.move(CaseEdit.of(id, reason), "away");
            assertThat(new String(Files.readAllBytes(homeFile), home.encoding()))
                    .isEqualTo(new String(home.write(rest), home.encoding()));
            cases.retire(CaseEdit.of(id, reason));
            cases.move(CaseEdit.of(id, "back"), "home");
            assertThat(new String(Files.readAllBytes(awayFile), away.encoding()))
                    .isEqualTo(new String(awayBefore, away.encoding()));

            Run run =
                    trialgate.run(Eval.from(eval).target(Target.of(task -> "x")).build());
            assertThat(run.cases().of("home")).hasSize(inputs.size()).allSatisfy(each -> {
                assertThat(each.task().text()).isEqualTo(inputs.get(each.id()));
                assertThat(each.governance().retired()).isEqualTo(each.id().equals(id) ? reason : null);
            });
        }
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).hasSize(3);
        }
    }

    private static Map<String, String> inputs(Random random, String prefix, int count) {
        Map<String, String> inputs = new LinkedHashMap<>();
        IntStream.range(0, count).forEach(i -> inputs.put(prefix + i, text(random)));
        return inputs;
    }

    private static String text(Random random) {
        return random.ints(random.nextInt(6), 0, BITS.size())
                .mapToObj(BITS::get)
                .collect(joining("", "q", "z"));
    }
}
