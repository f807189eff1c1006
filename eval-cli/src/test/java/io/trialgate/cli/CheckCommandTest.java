package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
    @TempDir
    Path folder;

    private Typed type(String line) {
        return Typed.command(
                folder.resolve("store"), false, line.replace("@", folder + "/").split(" ", -1));
    }

    private void write(String rows, String more) throws IOException {
        Files.writeString(folder.resolve("cases.csv"), rows);
        Files.writeString(
                folder.resolve("eval.yaml"),
                "name: e\nsuites: [{name: s, graders: [equals], cases: cases.csv}]\n" + more);
    }

    @Test
    void aFindingIsAcceptedInACsvCell() throws IOException {
        String rows = "id,input,expected,output,accepted_findings\na,q,y,y,\nb,q,y,y,%s\n";
        write(rows.formatted(""), "target: {type: recorded}");
        assertThat(type("check @eval.yaml").exit()).isEqualTo(1);

        write(rows.formatted("\"{\"\"duplicate_case\"\": \"\"asked twice\"\"}\""), "target: {type: recorded}");
        Typed accepted = type("check @eval.yaml --json");

        assertThat(accepted.exit()).isZero();
        assertThat(accepted.out()).contains("duplicate_case", "asked twice");
        try (Stream<Path> all = Files.walk(folder)) {
            assertThat(all.filter(file -> file.endsWith("000001.json")))
                    .hasSize(2)
                    .allSatisfy(check -> assertThat(check).content().doesNotContain("asked twice"));
        }
    }

    @Test
    void runsShowACaseThatAlwaysFails() throws IOException {
        for (String wrong : List.of("no", "never")) {
            write("id,input,expected,output\na,q,y,y\nb,r,z," + wrong + "\n", "target: {type: recorded}");
            type("run @eval.yaml");
        }
        Typed checked = type("check @eval.yaml --runs 2 --json");

        assertThat(type("check @eval.yaml").exit()).isZero();
        assertThat(checked.exit()).isEqualTo(1);
        assertThat(checked.out()).contains("always_fails");
    }

    @Test
    void aSecretInAFixtureIsFoundAndNotRepeated() throws IOException {
        Files.writeString(
                folder.resolve("shop.sql"),
                "CREATE TABLE t (link TEXT); INSERT INTO t VALUES ('db://app:' || 'hunter2@localhost');");
        write(
                "id,input,expected\na,q,y\n",
                "target: {type: command, command: [java]}\nenvironment: {type: sqlite, fixture: shop.sql}");
        Typed checked = type("check @eval.yaml --json -o @check.html");

        assertThat(checked.exit()).as(checked.err()).isEqualTo(1);
        assertThat(checked.out()).contains("secret_in_fixture").doesNotContain("hunter2");
        assertThat(folder.resolve("check.html"))
                .content()
                .contains("in its fixture")
                .doesNotContain("hunter2");
    }
}
