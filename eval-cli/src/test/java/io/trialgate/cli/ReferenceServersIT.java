package io.trialgate.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.Violation;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Uses the protocol's own memory and filesystem servers as environments. It needs {@code -Dmcp.servers=FOLDER} and Node.js. */
@Timeout(180)
class ReferenceServersIT {
    private static final Path BIN = Path.of(
            requireNonNull(System.getProperty("mcp.servers"), "-Dmcp.servers=FOLDER names npm's node_modules/.bin"));

    private final Trialgate trialgate = Trialgate.builder().build();

    @TempDir
    Path folder;

    @Test
    void theMemoryServerTakesItsFileInAVariableAndShowsItsState() throws IOException {
        String graph = "{\"type\":\"entity\",\"name\":\"Ada\",\"entityType\":\"person\",\"observations\":[]}";
        Path fixture = Files.writeString(folder.resolve("graph.jsonl"), graph);
        Target agent = Target.agent((task, attempt) -> {
            attempt.call("search_nodes", Map.of("query", "Ada"));
            attempt.call("search_nodes", Map.of("query", "Ada"));
            return (task.text().equals("link")
                            ? attempt.call(
                                    "create_relations",
                                    Map.of(
                                            "relations",
                                            List.of(Map.of("from", "Ada", "to", "Ada", "relationType", "knows"))))
                            : attempt.call("add_observations", observation(task.text())))
                    .text();
        });
        List<Case> cases = Stream.of("Ada", "Nobody", "link")
                .map(input -> Case.builder()
                        .input(input)
                        .reference(List.of(Map.of("name", "add_observations", "arguments", observation("Ada"))))
                        .build())
                .toList();
        List<TrialRecord> trials = trialgate
                .run(Eval.builder("memory")
                        .target(agent)
                        .environment(Spec.type("mcp")
                                .with(
                                        "command",
                                        List.of(
                                                "env",
                                                "MEMORY_FILE_PATH=$TRIALGATE_FIXTURE",
                                                BIN.resolve("mcp-server-memory").toString()))
                                .with("fixture", fixture.toString())
                                .with("state", "read_graph"))
                        .suite(Suite.capability("s")
                                .cases(cases)
                                .trials(2)
                                .grader(Spec.type("same_state"))
                                .with("may_change", List.of("entities")))
                        .build())
                .trials()
                .toList();

        assertThat(trials)
                .extracting(TrialRecord::status)
                .containsExactly(
                        Status.PASSED, Status.PASSED, Status.FAILED, Status.FAILED, Status.FAILED, Status.FAILED);
        assertThat(trials.get(2).output().text()).startsWith("Error").contains("Nobody");
        assertThat(trials.get(4).trial().violations())
                .extracting(Violation::code)
                .containsExactly("unintended_write");
        assertThat(fixture).hasContent(graph);
    }

    @Test
    void theFilesystemServerTakesItsFolderAsAnArgument() throws IOException {
        Path notes =
                Files.writeString(Files.createDirectory(folder.resolve("desk")).resolve("notes.txt"), "one");
        Target agent = Target.agent((task, attempt) -> {
            Map<String, ?> file = Map.of("path", "notes.txt");
            attempt.call(
                    "write_file",
                    Map.of(
                            "path",
                            "notes.txt",
                            "content",
                            attempt.call("read_text_file", file).text() + " two"));
            return attempt.call("read_text_file", file).text();
        });
        List<TrialRecord> trials = trialgate
                .run(Eval.builder("files")
                        .target(agent)
                        .environment(Spec.type("mcp")
                                .with(
                                        "command",
                                        List.of(
                                                BIN.resolve("mcp-server-filesystem")
                                                        .toString(),
                                                "$TRIALGATE_FIXTURE"))
                                .with("fixture", folder.resolve("desk").toString()))
                        .suite(Suite.capability("writes")
                                .cases(Case.of("Add to the notes.", "one two"))
                                .trials(2)
                                .grader(Spec.type("equals")))
                        .suite(Suite.capability("reads")
                                .cases(Case.of("Only look.", "one"))
                                .grader(Spec.type("equals"))
                                .with("forbidden_effects", List.of("write")))
                        .build())
                .trials()
                .toList();

        assertThat(trials).extracting(trial -> trial.output().text()).containsExactly("one two", "one two", "one");
        assertThat(trials).extracting(TrialRecord::status).containsExactly(Status.PASSED, Status.PASSED, Status.FAILED);
        assertThat(trials.get(2).trial().violations())
                .extracting(Violation::code)
                .containsExactly("forbidden_effect");
        assertThat(notes).hasContent("one");
    }

    private static Map<String, ?> observation(String entity) {
        return Map.of("observations", List.of(Map.of("entityName", entity, "contents", List.of("likes tea"))));
    }
}
