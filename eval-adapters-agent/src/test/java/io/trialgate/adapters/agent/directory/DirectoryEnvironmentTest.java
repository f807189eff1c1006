package io.trialgate.adapters.agent.directory;

import static io.trialgate.adapters.agent.fixture.Environments.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.adapters.agent.fixture.Environments;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Environment;
import io.trialgate.ports.Failure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DirectoryEnvironmentTest {
    private final Environments environments = new Environments();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        environments.close();
    }

    private Environment.Instance open() throws Exception {
        return environments
                .load(folder, "directory", Map.of("src/app.py", "one", "src.txt", "x"))
                .open(Value.MISSING);
    }

    private static List<String> changes(Environment.Instance instance) throws Failure {
        return instance.changes().stream()
                .map(change -> change.detail().get("change").text() + " " + change.place())
                .toList();
    }

    private static Value at(String path) {
        return Value.from(Map.of("path", path, "content", "né"));
    }

    @Test
    void toolsReadListAndWrite() throws Exception {
        try (var instance = open()) {
            assertThat(instance.call("read_file", at("./src/app.py")).text()).isEqualTo("one");
            assertThat(instance.call("write_file", at("a/b/c")).value()).isEqualTo(json("{'bytes':3}"));
            assertThat(instance.call("list_files", Value.MISSING).value())
                    .isEqualTo(json("['a/b/c','src.txt','src/app.py']"));
            assertThat(instance.call("list_files", at("src")).value()).isEqualTo(json("['src/app.py']"));
            assertThat(instance.changes()).singleElement().satisfies(change -> {
                assertThat(change.place()).isEqualTo("a/b/c");
                assertThat(change.detail().get("text").text()).isEqualTo("né");
            });
            instance.call("write_file", at("a/b/c"));
            assertThat(instance.changes()).isEmpty();
            assertThat(instance.state()).isEqualTo(json("{'a':{'b':{'c':'né'}},'src':{'app.py':'one'},'src.txt':'x'}"));
            assertThat(instance.state("src")).isEqualTo(json("{'app.py':'one'}"));
            assertThat(Stream.of("..", "absent", "src/app.py").map(instance::state))
                    .containsOnly(Value.MISSING);
            for (String wrong : List.of("", "src", "src.txt/x", "a\0b")) {
                assertThat(instance.call("read_file", at(wrong)).failed()).isTrue();
                assertThat(instance.call("write_file", at(wrong)).failed()).isTrue();
            }
            assertThat(instance.call("read_file", at("absent")).text()).contains("no such file");
        }
    }

    @Test
    void nothingLeavesTheFolder() throws Exception {
        Path outside = Files.writeString(folder.resolve("outside"), "kept");
        try (var instance = open()) {
            Path work = instance.workdir().orElseThrow();
            Files.createSymbolicLink(work.resolve("file"), outside);
            Files.createSymbolicLink(work.resolve("dir"), folder);
            Files.createSymbolicLink(work.resolve("dangling"), folder.resolve("new"));
            for (String path : List.of(
                    "..", "src/../../x", outside.toString(), "file", "dir", "dir/outside", "dir/new/x", "dangling")) {
                for (String tool : List.of("read_file", "list_files", "write_file")) {
                    assertThat(instance.call(tool, at(path)).failed())
                            .as(tool + " " + path)
                            .isTrue();
                }
            }
            assertThat(instance.state().toString() + instance.changes()).doesNotContain("kept");
        }
        assertThat(outside).hasContent("kept");
        assertThat(folder.resolve("new")).doesNotExist();
    }

    @Test
    void seesWhatAProgramDid() throws Exception {
        try (var instance = open()) {
            Path work = instance.workdir().orElseThrow();
            Path app = work.resolve("src/app.py");
            FileTime time = Files.getLastModifiedTime(app);
            for (int edit = 100; edit < 120; edit++) {
                Thread.sleep(edit == 110 ? 100 : 0);
                assertThat(changes(instance)).isEmpty();
                Files.setLastModifiedTime(Files.writeString(app, String.valueOf(edit)), time);
                assertThat(changes(instance)).containsExactly("modified src/app.py");
            }
            Files.delete(app);
            Files.delete(app.getParent());
            Files.createDirectory(work.resolve("empty"));
            assertThat(work.resolve("src.txt").toFile().setExecutable(true)).isTrue();
            assertThat(changes(instance)).containsExactly("created empty", "modified src.txt", "deleted src/app.py");
            instance.close();
            assertThatThrownBy(instance::changes).isInstanceOf(Failure.class);
        }
    }

    @Test
    void removesReadOnlyAndDeepFolders() throws Exception {
        Path work;
        try (var instance = open()) {
            work = instance.workdir().orElseThrow();
            Path deep = Files.createDirectories(work.resolve("d/".repeat(120)));
            assertThat(Files.writeString(deep.resolve("f"), "").toFile().setReadOnly()
                            && deep.toFile().setReadOnly())
                    .isTrue();
            assertThatThrownBy(instance::changes).hasMessageContaining("over the limit");
        }
        assertThat(work.getParent()).doesNotExist();
    }

    @Test
    void aCopyKeepsExecutableBitsAndInnerLinks() throws Exception {
        Path repo = Files.createDirectory(folder.resolve("repo"));
        Path script = Files.writeString(repo.resolve("run"), "exit");
        Environment plain = environments.load(folder, "directory", "repo");
        assertThat(plain.identify(Value.MISSING)).isEqualTo(plain.identify(json("{'run':'exit'}")));
        assertThat(script.toFile().setExecutable(true)).isTrue();
        assertThat(plain.identify(Value.of("repo"))).isNotEqualTo(plain.identify(Value.MISSING));
        Files.createSymbolicLink(repo.resolve("link"), Path.of("run"));
        try (var instance = environments.load(folder, "directory", "repo").open(Value.MISSING)) {
            assertThat(instance.workdir().orElseThrow().resolve("run")).isExecutable();
            instance.call("write_file", at("link"));
            assertThat(changes(instance)).containsExactly("modified run");
        }
        assertThat(script).hasContent("exit");
    }

    @ParameterizedTest
    @ValueSource(strings = {"..", "../repo", "self/../absent", "absolute"})
    void refusesLinksThatLeaveTheFixture(String target) throws Exception {
        Path repo = Files.createDirectory(folder.resolve("repo"));
        Files.createSymbolicLink(repo.resolve("self"), Path.of("."));
        Files.createSymbolicLink(repo.resolve("link"), target.equals("absolute") ? repo : Path.of(target));
        assertThatThrownBy(() -> environments.load(folder, "directory", "repo"))
                .hasMessageContaining("leaves the fixture");
    }

    @Test
    void refusesInlineFilesThatAreOutsideOrNotText() {
        assertThatThrownBy(() -> environments.load(folder, "directory", Map.of("../x", "")))
                .hasMessageContaining("outside the folder");
        assertThatThrownBy(() -> environments.load(folder, "directory", Map.of("x", 1)))
                .hasMessageContaining("must be text");
    }
}
