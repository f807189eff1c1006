package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A promotion is of the files and variables that ran, and of nothing else in their folder. */
@Timeout(120)
class ProgramBuildTest {
    private final Map<String, String> variables = new HashMap<>();

    @TempDir
    Path folder;

    @BeforeEach
    void writeTheProgram() throws IOException {
        variables.putAll(Map.of(
                "PATH", "/usr/bin:/bin",
                "TRIALGATE_STORE", path("results"),
                "MODE", "careful",
                "SHOP_TOKEN", "first-made-up-value"));
        write("app.sh", ". ./logic.sh");
        write("logic.sh", "echo yes\n");
        write("prompt.txt", "Be brief.");
        write("check.sh", "true");
        write("cases.jsonl", "{\"input\": \"q\", \"expected\": \"yes\"}\n");
    }

    @Test
    void itsCodeAndSettingsAreTheBuild() throws IOException {
        write("app.sh", "echo started >> app.log; . ./logic.sh");
        release("env: [MODE, SHOP_TOKEN]");

        variables.put("SHOP_TOKEN", "second-made-up-value");
        write("check.sh", "exit 0");
        write("cases.jsonl", "");
        assertThat(verify()).isZero();

        variables.put("MODE", "cheap");
        assertThat(verify()).isOne();
        variables.put("MODE", "careful");
        write("logic.sh", "echo no");
        assertThat(verify()).isOne();
    }

    @Test
    void trialgatesOwnOutputsAreNoPartOfAListedFolder() throws IOException {
        release("files: [.]");
        for (String format : List.of("html", "markdown", "junit", "csv")) {
            done("report", "--format", format, "-o", path("a." + format));
        }
        done("history", "shop", "-o", path("b"));
        done("export", "-o", path("c"));
        done("check", path("eval.yaml"), "-o", path("d"));
        write("e", done("show").out());
        write("f", done("show", "--json").out());
        write("g", done("trials", "--json").out());
        assertThat(verify()).isZero();

        write("page.html", "<!doctype html><title>Shop</title>");
        assertThat(verify()).isOne();
    }

    @Test
    void aListedFileThatChangedIsNamed() throws IOException {
        release("files: [prompt.txt]");
        write("prompt.txt", "Be rude.");

        assertThat(command("verify", path("eval.yaml")).out()).contains("in files.0 (prompt.txt)");
    }

    @Test
    void aReviewSheetIsNoPartOfIt() throws Exception {
        eval("files: [.]", "{type: human, rubric: 'Kind?'}");
        Typed first = command("run", path("eval.yaml"), "--json");
        done("review", "--export", path("sheet.csv"));
        assertThat(command("run", path("eval.yaml"), "--json").json().at("/digests/target"))
                .isEqualTo(first.json().at("/digests/target"));
    }

    @ParameterizedTest
    @CsvSource({
        "'', echo '#' >> logic.sh, logic.sh",
        "'', touch new.sh, new.sh",
        "'files: [prompt.txt]', echo more >> prompt.txt, prompt.txt",
        "'files: [prompt.txt]', rm prompt.txt, prompt.txt",
        "'', cp logic.sh old; echo '#' >> logic.sh; sleep 3; mv old logic.sh, logic.sh"
    })
    void aChangeDuringTheRunBlocksItsPromotion(String key, String edit, String file) throws IOException {
        write("app.sh", edit + "; . ./logic.sh");
        eval(key, "equals");
        assertThat(done("run", path("eval.yaml")).err()).contains("the target changed", file);
        Typed promote = command("promote", "latest", "--approver", "owner");
        assertThat(promote.exit()).isOne();
        assertThat(promote.out() + promote.err()).contains(file);
    }

    private void release(String key) throws IOException {
        eval(key, "equals, {type: command, command: [sh, check.sh], files: [check.sh]}");
        assertThat(done("run", path("eval.yaml")).err()).doesNotContain("the target changed");
        done("promote", "latest", "--approver", "owner");
        assertThat(verify()).isZero();
    }

    private void eval(String key, String graders) throws IOException {
        write("eval.yaml", """
                name: shop
                target: {type: command, command: [sh, app.sh], %s}
                suites: [{name: s, cases: cases.jsonl, graders: [%s]}]
                """.formatted(key, graders));
    }

    private int verify() {
        return command("verify", path("eval.yaml")).exit();
    }

    private Typed done(String... arguments) {
        Typed typed = command(arguments);
        assertThat(typed.exit()).as(typed.out() + typed.err()).isZero();
        return typed;
    }

    private Typed command(String... arguments) {
        return Typed.command(variables, false, arguments);
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    private String path(String name) {
        return folder.resolve(name).toString();
    }
}
