package io.trialgate.runtime.internal.trial;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.FinalState;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The state of an environment after one turn, copied before the next turn could change it. */
final class EarlierState implements FinalState {
    private final Value state;
    private final @Nullable RuntimeException unreadable;

    private EarlierState(Value state, @Nullable RuntimeException unreadable) {
        this.state = state;
        this.unreadable = unreadable;
    }

    /** A state that cannot be read is an error only for a grader that asks for it. */
    static EarlierState copyOf(FinalState now) {
        try {
            return new EarlierState(now.state(), null);
        } catch (RuntimeException e) {
            return new EarlierState(Value.MISSING, e);
        }
    }

    @Override
    public Value state() {
        if (unreadable != null) {
            throw unreadable;
        }
        return state;
    }

    @Override
    public Optional<Path> workdir() {
        throw new IllegalStateException(
                "later turns have changed the environment, so a program can grade only the last");
    }
}
