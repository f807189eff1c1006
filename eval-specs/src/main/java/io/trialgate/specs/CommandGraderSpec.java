package io.trialgate.specs;

import io.trialgate.domain.value.Spec;
import java.time.Duration;
import java.util.List;

/** The options of a program that grades. */
public final class CommandGraderSpec extends GraderSpec<CommandGraderSpec> {
    CommandGraderSpec(Spec keys) {
        super(keys, CommandGraderSpec::new);
    }

    /** Gives the program these environment variables. */
    public CommandGraderSpec passingVariables(String... names) {
        return with("env", List.of(names));
    }

    /** The program's own files and folders, which are hashed and hidden from the target. */
    public CommandGraderSpec files(String... paths) {
        return with("files", List.of(paths));
    }

    /** Lets the program read the cases, the eval file and the store. */
    public CommandGraderSpec withoutSandbox() {
        return with("sandbox", false);
    }

    /** How long the program may run. By default, five minutes. */
    public CommandGraderSpec timeout(Duration timeout) {
        return withTime("timeout", timeout);
    }

    /** The least score that passes, if the program prints one. */
    public CommandGraderSpec min(double score) {
        return with("min", score);
    }

    /** The program stays up: it reads one trial a line, and answers each with a line of JSON that has the trial's id. */
    public CommandGraderSpec keepAlive() {
        return with("keep_alive", true);
    }
}
