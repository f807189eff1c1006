package io.trialgate.adapters.agent.command;

import io.trialgate.domain.Response;
import io.trialgate.domain.Task;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.EnvironmentVariables;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Problems;
import io.trialgate.ports.Target;
import io.trialgate.ports.TargetProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Builds and calls command targets as a run does. */
final class Programs {
    private Programs() {}

    static Spec command(String... arguments) {
        return Spec.type("command").with("command", List.of(arguments));
    }

    static Spec shell(String script) {
        return command("sh", "-c", script);
    }

    static void script(Path file, String text) throws IOException {
        Files.writeString(file, "#!/bin/sh\n" + text);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    static EnvironmentVariables variables() {
        return new EnvironmentVariables(Map.of(
                "PATH",
                System.getenv("PATH"),
                "HOME",
                "/home/app",
                "LC_TIME",
                "C",
                "NAMED",
                "named-1",
                "OTHER",
                "other-2"));
    }

    static Target load(Path folder, Spec spec, EnvironmentVariables variables) {
        return new Loading(Plugins.installed(), folder, true, new Problems(), variables)
                .require(
                        spec,
                        options ->
                                options.provider(TargetProvider.class, "target").create(options));
    }

    static Response call(Target target, Object input) throws Failure, InterruptedException {
        return target.run(new Task(Value.from(input)), () -> Duration.ofMinutes(1));
    }

    static String output(Path folder, Spec spec, Object input) throws Failure, InterruptedException {
        return call(load(folder, spec, variables()), input).output().text();
    }
}
