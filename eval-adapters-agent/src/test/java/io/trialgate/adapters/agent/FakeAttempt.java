package io.trialgate.adapters.agent;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Model;
import io.trialgate.ports.ToolResult;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** An attempt with one tool, and with a folder unless that is null. */
public record FakeAttempt(Path folder, Tool tool) implements Attempt {
    /** What a call does. */
    public interface Tool {
        ToolResult call(String name, Object arguments) throws InterruptedException;
    }

    public static FakeAttempt echo(Path folder) {
        return new FakeAttempt(
                folder,
                (name, arguments) -> name.equals("echo") ? ToolResult.of(arguments) : ToolResult.error("no " + name));
    }

    @Override
    public Duration timeLeft() {
        return Duration.ofMinutes(1);
    }

    @Override
    public List<Model.Tool> tools() {
        return List.of(new Model.Tool("echo", "Repeats.", Value.object().build()));
    }

    @Override
    public ToolResult call(String name, Object arguments) throws InterruptedException {
        return tool.call(name, arguments);
    }

    @Override
    public Optional<Path> workdir() {
        return Optional.ofNullable(folder);
    }
}
