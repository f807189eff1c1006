package io.trialgate.adapters.agent.command;

import static io.trialgate.adapters.agent.command.Programs.command;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Spec;
import io.trialgate.ports.EnvironmentVariables;
import io.trialgate.ports.TargetParts;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgramPartsTest {
    @TempDir
    Path folder;

    private void write(String names) throws IOException {
        for (String name : names.split(" ", -1)) {
            Files.createDirectories(folder.resolve(name).getParent());
            Programs.script(folder.resolve(name), "");
            if (name.contains(".")) {
                Files.writeString(folder.resolve(name), name);
            }
        }
    }

    private TargetParts parts(Spec spec) {
        return Programs.load(folder, spec, Programs.variables()).parts(Set.of());
    }

    @ParameterizedTest
    @CsvSource({
        "env|python3|src/app.py, true, src/app.py src/lib/util.py",
        "env|node|--trace|./src/app.py|--prompt=prompt.txt, true, src/app.py src/lib/util.py prompt.txt",
        "sh|-c|python3 \"src/app.py\" < prompt.txt > calls.txt, true, src/app.py src/lib/util.py prompt.txt",
        "sh|-c|cd src && python3 app.py, true, src/app.py src/lib/util.py",
        "env|python3|-m|src.app, true, src/app.py src/lib/util.py tools/helper.sh",
        "tools/start, true, tools/start tools/helper.sh",
        "env|java|-cp|classes:jars/*|Main, true, classes/Main.class jars/a.jar",
        "env|java|-jar|jars/a.jar, true, jars/a.jar",
        "venv/bin/serve|src/lib/util.py|--log-file|calls.txt|app.log, true, src/lib/util.py",
        "cat|prompt.txt|src, false, prompt.txt",
        "/bin/sh|-c|echo yes, false, ''"
    })
    void itIsWhatTheCommandNamesAndTheSourceBeside(String command, boolean holdsCode, String files) throws IOException {
        write("src/app.py src/lib/util.py prompt.txt calls.txt app.log tools/start tools/helper.sh classes/Main.class"
                + " jars/a.jar venv/pyvenv.cfg venv/bin/serve venv/lib/x.py");
        TargetParts parts = parts(command(command.split("\\|")));
        assertThat(String.join(" ", parts.files().keySet()).split(" ")).containsExactlyInAnyOrder(files.split(" "));
        assertThat(parts.holdsCode()).isEqualTo(holdsCode);
    }

    @Test
    void whatIsNotItsCodeIsLeftOut() throws IOException {
        write("app.py pkg/a.py app.log data.json .git/hook.sh node_modules/a/index.js __pycache__/a.py"
                + " env/pyvenv.cfg env/a.py target/CACHEDIR.TAG target/a.rs check.py hidden/test_a.py");
        Files.createSymbolicLink(folder.resolve("pkg/circle"), folder);
        Set<Path> graders = Set.of(
                folder.toRealPath().resolve("check.py"), folder.toRealPath().resolve("hidden"));
        assertThat(Programs.load(folder, command("sh", "app.py"), Programs.variables())
                        .parts(graders)
                        .files())
                .containsOnlyKeys("app.py", "pkg/a.py");
    }

    @Test
    void aGradersFileThatTheProgramImportsIsAPartOfIt() throws IOException {
        write("app.py rules.py limits.py check.py schema.json");
        Files.writeString(folder.resolve("app.py"), "import os, rules\nfrom guard import check\n");
        Files.writeString(folder.resolve("rules.py"), "from limits import MOST\n");
        Path real = folder.toRealPath();

        assertThat(Programs.load(
                                folder,
                                command("sh", "app.py", "--structured-output", "schema.json"),
                                Programs.variables())
                        .parts(Set.of(real.resolve("check.py"), real.resolve("rules.py"), real.resolve("limits.py")))
                        .files())
                .containsOnlyKeys("app.py", "rules.py", "limits.py", "schema.json");
    }

    @Test
    void aLinkedScriptHasTheSourcesWhereItLies() throws IOException {
        write("real/app.py real/util.py");
        Files.createSymbolicLink(folder.resolve("start.py"), Path.of("real/app.py"));
        assertThat(parts(command("sh", "start.py")).files().values())
                .contains(folder.toRealPath().resolve("real/util.py"));
    }

    @Test
    void aFolderPastTheLimitIdentifiesNothingAndSaysSo() throws IOException {
        write("app.py");
        try (RandomAccessFile sparse =
                new RandomAccessFile(folder.resolve("bundle.js").toFile(), "rw")) {
            sparse.setLength(2L << 30);
        }
        TargetParts parts = parts(command("sh", "app.py"));
        assertThat(parts.files()).containsOnlyKeys("app.py");
        assertThat(parts.holdsCode()).isFalse();
        assertThat(parts.notes()).singleElement().asString().contains("1 GB", "'files'");
    }

    @Test
    void variablesCountWithoutTheirCredentials() {
        Map<String, String> set = Map.of(
                "MODE",
                "fast",
                "DATABASE",
                "postgresql://app:madeup@localhost/shop",
                "SHOP_KEY",
                "a",
                "GITHUB_TOKEN",
                "b",
                "DB_PASS",
                "c",
                "TWO_PASS",
                "1",
                "PROMPT_KEY",
                "support_v2",
                "HOME",
                "/home/app");
        Map<String, String> counted = Programs.load(
                        folder,
                        command("/bin/sh").with("env", List.copyOf(set.keySet())),
                        new EnvironmentVariables(set))
                .parts(Set.of())
                .variables();
        assertThat(counted)
                .containsOnlyKeys("MODE", "DATABASE", "TWO_PASS", "PROMPT_KEY")
                .containsEntry("MODE", "fast");
        assertThat(counted.get("DATABASE")).contains("localhost/shop").doesNotContain("madeup");
    }
}
