package io.trialgate.adapters.agent.command;

import io.trialgate.adapters.agent.ReplyMapping;
import io.trialgate.ports.Options;
import io.trialgate.ports.Target;
import io.trialgate.ports.TargetProvider;

/** Provides the target that is a program. */
public final class CommandTargetProvider implements TargetProvider {
    @Override
    public String type() {
        return "command";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public Target create(Options options) {
        ReplyMapping mapping = ReplyMapping.read(options);
        return new CommandTarget(Program.read(options), mapping);
    }
}
