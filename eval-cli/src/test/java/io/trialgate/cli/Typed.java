package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What one command printed, and its exit code. */
record Typed(int exit, String out, String err) {
    static Typed command(Path store, boolean terminal, String... arguments) {
        return command(Map.of("TRIALGATE_STORE", store.toString()), terminal, arguments);
    }

    static Typed command(Map<String, String> variables, boolean terminal, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int exit = Main.run(new Terminal(out, err, terminal, terminal), variables, arguments);
        return new Typed(exit, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** The command in a JVM of its own, which can be killed. */
    static ProcessBuilder process(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    Value json() throws Json.MalformedException {
        return Json.parse(out);
    }
}
