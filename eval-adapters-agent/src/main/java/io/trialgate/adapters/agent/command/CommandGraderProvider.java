package io.trialgate.adapters.agent.command;

import io.trialgate.ports.Grader;
import io.trialgate.ports.GraderProvider;
import io.trialgate.ports.Options;

/** Provides the grader that is a program. */
public final class CommandGraderProvider implements GraderProvider {
    @Override
    public String type() {
        return "command";
    }

    @Override
    public String version() {
        return "2";
    }

    @Override
    public Grader create(Options options) {
        return new CommandGrader(options);
    }
}
