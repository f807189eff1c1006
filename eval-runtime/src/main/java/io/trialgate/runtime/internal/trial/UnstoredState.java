package io.trialgate.runtime.internal.trial;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.FinalState;
import io.trialgate.runtime.internal.load.LoadedTools;
import java.nio.file.Path;
import java.util.Optional;

/** Stands for a final state that was not stored, and notices a grader that asks for it. For one thread. */
final class UnstoredState implements FinalState {
    private boolean asked;

    /** The state of a trial whose environment, if it had one, is gone. */
    static FinalState of(LoadedTools tools) {
        return tools.environment() == null ? FinalState.NONE : new UnstoredState();
    }

    @Override
    public Value state() {
        throw refuse();
    }

    @Override
    public Optional<Path> workdir() {
        throw refuse();
    }

    @Override
    public Snapshot afterReference() {
        throw refuse();
    }

    /** True if the state was asked for since the last call of this method. */
    boolean takeAsked() {
        boolean was = asked;
        asked = false;
        return was;
    }

    private IllegalStateException refuse() {
        asked = true;
        return new IllegalStateException("the final state is not stored");
    }
}
