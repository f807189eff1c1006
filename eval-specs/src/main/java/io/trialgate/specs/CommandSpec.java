package io.trialgate.specs;

import io.trialgate.domain.value.Spec;
import java.util.List;
import java.util.Map;

/** The options of a program as the target. */
public final class CommandSpec extends ApplicationSpec<CommandSpec> {
    CommandSpec(Spec keys) {
        super(keys, CommandSpec::new);
    }

    /** Gives the program these environment variables. */
    public CommandSpec passingVariables(String... names) {
        return with("env", List.of(names));
    }

    /** The program stays up. It reads one task a line, and answers each with a line of JSON that has the task's id. */
    public CommandSpec keptAlive() {
        return with("keep_alive", true);
    }

    /** Makes the machine read-only to the program, besides hiding the cases, the eval file and the store. */
    public CommandSpec sandboxed() {
        return with("sandbox", true);
    }

    /** Like {@link #sandboxed}, and the program can reach only its tools and these hosts, each as {@code HOST:PORT}. */
    public CommandSpec sandboxedWithNetwork(String... hosts) {
        return with("sandbox", Map.of("network", List.of(hosts)));
    }

    /** Lets the program read the cases, the eval file and the store. */
    public CommandSpec withoutSandbox() {
        return with("sandbox", false);
    }
}
