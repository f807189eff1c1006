package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A folder in which a test writes an eval's files, and runs the command on them. */
record EvalFolder(Path path) {
    EvalFolder write(String name, String text) throws IOException {
        Files.writeString(path.resolve(name), text);
        return this;
    }

    /** Writes an eval of one suite, whose cases are these lines of JSON. */
    EvalFolder eval(String target, String suite, String... cases) throws IOException {
        return write("cases.jsonl", String.join("\n", cases).replace('`', '"'))
                .write(
                        "eval.yaml",
                        "name: e\ntarget: %s\nsuites: [{name: s, cases: cases.jsonl, %s}]\n".formatted(target, suite));
    }

    Typed command(String... arguments) {
        return Typed.command(path.resolve("store"), false, arguments);
    }

    Typed onEval(String command, String... options) {
        return command(
                Stream.concat(Stream.of(command, path.resolve("eval.yaml").toString()), Stream.of(options))
                        .toArray(String[]::new));
    }

    /** What a run that must be refused says. */
    String refusal() {
        Typed typed = onEval("run");
        assertThat(typed.exit()).as(typed.out()).isEqualTo(2);
        return typed.err();
    }

    /** Runs the eval, and returns its trials. */
    List<Value> run(String... options) throws Json.MalformedException {
        Typed run = onEval("run", options);
        assertThat(run.exit()).as(run.err()).isNotEqualTo(2);
        return trials();
    }

    List<Value> trials() throws Json.MalformedException {
        List<Value> trials = new ArrayList<>();
        for (String line : command("trials", "latest", "--json").out().lines().toList()) {
            trials.add(Json.parse(line));
        }
        trials.sort(Comparator.comparing(trial -> trial.get("case").text()));
        return trials;
    }

    /** Runs the eval, and returns the statuses of its trials in the order of their cases' ids. */
    List<String> statuses(String... options) throws Json.MalformedException {
        return run(options).stream().map(trial -> trial.get("status").text()).toList();
    }

    /** Runs the eval, and returns one part of its manifest. */
    Value manifest(String part) throws Json.MalformedException {
        run();
        Value manifest =
                command("show", "latest", "--manifest", "--json").json().get(part);
        assertThat(manifest.isObject()).isTrue();
        return manifest;
    }
}
