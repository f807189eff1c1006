package io.trialgate.adapters.agent.command;

import io.trialgate.ports.Grader;
import io.trialgate.ports.GraderProvider;
import io.trialgate.ports.Options;
import io.trialgate.ports.VersionedProvider;

/** Provides the grader that is a program. */
public final class CommandGraderProvider extends VersionedProvider<Grader> implements GraderProvider {
    public CommandGraderProvider() {
        super("command", "2");
    }

    @Override
    public Grader create(Options options) {
        return options.flag("keep_alive", false) ? new KeepAliveCommandGrader(options) : new CommandGrader(options);
    }
}
