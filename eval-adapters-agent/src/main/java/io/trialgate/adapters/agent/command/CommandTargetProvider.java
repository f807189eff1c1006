package io.trialgate.adapters.agent.command;

import io.trialgate.adapters.agent.ReplyMapping;
import io.trialgate.ports.Options;
import io.trialgate.ports.Target;
import io.trialgate.ports.TargetProvider;
import io.trialgate.ports.VersionedProvider;
import java.util.function.Function;

/** Provides the target that is a program. */
public final class CommandTargetProvider extends VersionedProvider<Target> implements TargetProvider {
    public CommandTargetProvider() {
        super("command", "1");
    }

    @Override
    public Target create(Options options) {
        ReplyMapping mapping = ReplyMapping.read(options);
        Isolation isolation = Isolation.read(options);
        Program program = Program.read(options);
        if (isolation.hosts().isPresent()
                && options.value("env").oneOrMany().stream()
                        .anyMatch(name -> name.text().contains("."))) {
            // A shell starts such a sandbox, and some shells drop these.
            options.problem(
                    "env", "env: a variable with a dot in its name cannot be passed into a sandbox with a network");
        }
        Function<Launcher, ProgramSessions> sessions = options.flag("keep_alive", false)
                ? launcher -> new KeepAliveSessions(program, mapping, launcher)
                : launcher -> new ProcessPerTurn(program, mapping, launcher);
        return new CommandTarget(program, mapping, isolation, sessions, Launcher.plain(program));
    }
}
