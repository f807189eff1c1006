package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Imports a configuration from {@code old} into {@code new}, and runs commands on the result. */
final class PromptfooImport {
    final Map<String, String> variables = new HashMap<>();
    private final Path folder;

    PromptfooImport(Path folder) {
        this.folder = folder;
        variables.put("TRIALGATE_STORE", folder.resolve("store").toString());
        variables.put("PATH", System.getenv("PATH"));
    }

    void use(LoopbackModel model) {
        variables.put("OPENAI_BASE_URL", model.url());
        variables.put("OPENAI_API_KEY", "made-up");
    }

    Path write(String name, String text) throws IOException {
        Path file = folder.resolve("old").resolve(name).normalize();
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    Typed convert(String config, int exit) throws IOException {
        Typed typed = Typed.command(
                variables,
                false,
                "import",
                "promptfoo",
                write("config.yaml", config).toString(),
                "-o",
                folder.resolve("new").toString());
        assertThat(typed.exit()).as(typed.out() + typed.err()).isEqualTo(exit);
        return typed;
    }

    Path evalFile() {
        return folder.resolve("new/eval.yaml");
    }

    /** The text of all that was written. */
    String written() throws IOException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.walk(folder.resolve("new"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                all.append(Files.readString(file)).append('\n');
            }
        }
        return all.toString();
    }

    Typed command(String name) {
        return Typed.command(variables, false, name, evalFile().toString());
    }

    /** Runs the eval, which must load, and gives each case's status. */
    Map<String, String> statuses() throws Json.MalformedException {
        Typed run = command("run");
        assertThat(run.exit()).as(run.err()).isIn(0, 1, 3);
        Map<String, String> statuses = new LinkedHashMap<>();
        for (Value trial : trials()) {
            statuses.put(trial.get("case").text(), trial.get("status").text());
        }
        return statuses;
    }

    List<Value> trials() throws Json.MalformedException {
        List<Value> trials = new ArrayList<>();
        for (String line : Typed.command(variables, false, "trials", "latest", "--json")
                .out()
                .lines()
                .toList()) {
            trials.add(Json.parse(line));
        }
        return trials;
    }
}
