package io.trialgate.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.trialgate.domain.Case;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Model;
import io.trialgate.ports.ModelProvider;
import io.trialgate.ports.Options;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReviewCommandTest {
    @TempDir
    Path folder;

    private Path eval;

    @BeforeEach
    void runAnEvalThatWaits() throws IOException {
        eval = Files.writeString(folder.resolve("eval.yaml"), """
                name: demo
                target: {type: recorded}
                suites:
                  - name: s
                    graders: [{type: human, rubric: Is it polite?}]
                    cases:
                      - {id: "007", input: "a, \\"b\\"\\n日本語", output: "=1+2"}
                      - {id: b, input: q, output: Go away.}
                """);
        Typed run = type("run", eval.toString());
        assertThat(run.exit()).isEqualTo(3);
        assertThat(run.out()).contains("Next: trialgate review ");
    }

    @Test
    void labelsFromSheetsChangeTheDecision() throws Exception {
        List<NamedCsvRecord> rows = sheet();
        assertThat(rows).map(row -> row.getField("output")).containsExactlyInAnyOrder("'=1+2", "Go away.");
        assertThat(rows).map(row -> row.getField("input")).contains("a, \"b\"\n日本語");
        assertThat(hand("a", rows, row -> "Pass").out()).contains("Stored 2 labels", "Next: trialgate gate");
        assertThat(hand("a", rows, row -> "Pass").out()).contains("Stored 0 labels; 2 stored before");
        assertThat(type("show").out()).contains("INCONCLUSIVE", "newer reviews", "Next: trialgate gate");
        for (String format : List.of("html", "markdown", "junit")) {
            assertThat(type("report", "--format", format).out()).contains("labelled trials since this decision");
        }
        assertThat(type("gate").exit()).isZero();

        assertThat(hand("b", rows, row -> row.getField("output").startsWith("Go") ? "fail" : "pass")
                        .out())
                .contains("1 settled, 1 disputed", "--adjudicate");
        assertThat(type("gate").exit()).isEqualTo(3);
        for (String command : List.of("gate", "show", "report --format html", "report --format markdown")) {
            assertThat(type(command.split(" ")).out())
                    .contains("Disputed: reviewers disagree on 1 trial", "--adjudicate");
        }
        assertThat(type("trials").out()).contains("Disputed by a, b");
        List<NamedCsvRecord> disputed = sheet("--adjudicate");
        for (String party : List.of("a", "B", " ａ.")) {
            assertThat(hand(party, disputed, row -> "pass").err()).contains("is a party to this dispute");
        }
        assertThat(disputed).map(row -> row.getField("other_labels")).containsExactly("a: pass\nb: fail");
        hand("c", disputed, row -> "fail");
        assertThat(type("gate", "--json").json().get("decision").text()).isEqualTo("fail");
        assertThat(type("show").exit()).isOne();
        assertThat(type("agreement", "latest").out())
                .isEqualTo(type("agreement", "--run", "latest").out())
                .contains("4 ratings of 2 items by 2 raters");
    }

    @Test
    void aSheetIsTakenWholeOrNotAtAllAndOnlyByItsRun() throws Exception {
        List<NamedCsvRecord> rows = sheet();
        for (String wrong : List.of("pas", "tie")) {
            Typed refused = hand("a", rows, row -> row.equals(rows.get(0)) ? "pass" : wrong);
            assertThat(refused.exit()).isEqualTo(2);
            assertThat(refused.err()).contains("filled.csv:3");
        }
        assertThat(hand("a", List.of(rows.get(0), rows.get(0)), row -> "pass").err())
                .contains("line 2 too");
        assertThat(hand("a", rows, row -> "").err()).contains("no row has");
        assertThat(type("review", "--status", "--json").json().get("waiting")).isEqualTo(Value.of(2));
        type("run", eval.toString());
        assertThat(hand("a", rows, row -> "pass").err()).contains("no such item");
        assertThat(type("review", "--import", folder.resolve("sheet.csv").toString(), "--reviewer", "a")
                        .err())
                .contains("this sheet is for run");
    }

    @Test
    void aPairIsShownInADrawnOrderAndLabelledByItsOutput() throws Exception {
        Model alwaysFirst = request -> Model.Reply.of("{\"reason\": \"r\", \"verdict\": \"first\"}");
        ModelProvider biased = new ModelProvider() {
            @Override
            public String type() {
                return "biased";
            }

            @Override
            public String version() {
                return "1";
            }

            @Override
            public Model create(Options options) {
                return alwaysFirst;
            }
        };
        Function<String, Eval> saying = output -> Eval.builder("pairs")
                .plugins(Plugins.installed().with(biased))
                .target(Target.of(task -> output))
                .judge(Spec.type("biased"))
                .suite(Suite.regression("s")
                        .cases(IntStream.range(0, 40)
                                .mapToObj(i -> Case.of("q" + i, "key"))
                                .toList())
                        .grader(Spec.type("pairwise")
                                .with("rubric", "Which is better?")
                                .with("against", "baseline")))
                .build();
        try (Trialgate trialgate =
                Trialgate.builder().store(folder.resolve("store")).build()) {
            trialgate.run(saying.apply("new"), new RunOptions().baseline(trialgate.run(saying.apply("old"))));
        }
        List<NamedCsvRecord> rows = sheet();
        assertThat(rows)
                .map(row -> row.getField("output") + " " + row.getField("second_output"))
                .containsOnly("new old", "old new");
        hand("a", rows, row -> row.getField("output").equals("new") ? "first" : "second");
        assertThat(type("gate").exit()).isZero();
        hand("a", rows, row -> row.getField("output").equals("old") ? "first" : "second");
        assertThat(type("gate", "--json").json().at("/suites/s/trials/failed")).isEqualTo(Value.of(40));
    }

    private List<NamedCsvRecord> sheet(String... options) throws IOException {
        Path file = folder.resolve("sheet.csv");
        Files.deleteIfExists(file);
        type(Stream.concat(Stream.of("review", "--export", file.toString()), Stream.of(options))
                .toArray(String[]::new));
        return CsvReader.builder().ofNamedCsvRecord(Files.readString(file).substring(1)).stream()
                .toList();
    }

    /** As a spreadsheet saves it where the decimal mark is a comma. */
    private Typed hand(String reviewer, List<NamedCsvRecord> rows, Function<NamedCsvRecord, String> label)
            throws IOException {
        Path file = Files.writeString(
                folder.resolve("filled.csv"),
                rows.stream()
                        .map(row -> label.apply(row) + ";" + row.getField("item"))
                        .collect(joining("\r\n", "Label;item\r\n", "")));
        return type("review", "--import", file.toString(), "--reviewer", reviewer);
    }

    private Typed type(String... arguments) {
        return Typed.command(folder.resolve("store"), false, arguments);
    }
}
