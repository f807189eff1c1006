package io.trialgate.adapters.agent.command;

import io.trialgate.adapters.agent.ReplyMapping;
import io.trialgate.ports.Options;
import io.trialgate.ports.Target;
import io.trialgate.ports.TargetProvider;
import io.trialgate.ports.VersionedProvider;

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
        return new CommandTarget(program, mapping, isolation, Launcher.plain(program));
    }
}
