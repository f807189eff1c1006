package io.trialgate.ports;

import io.trialgate.domain.value.Value;
import java.nio.file.Path;
import java.util.Optional;

/** An environment as graders see it. A state that cannot be read is an unchecked exception, and so a grader error. */
public interface FinalState {
    /** Of a trial with no environment. */
    FinalState NONE = () -> Value.MISSING;

    /** The whole of {@code /state}: an object with a field for each table or file. */
    Value state();

    /** One field of the state; missing if there is none. It is worth overriding where the whole is large. */
    default Value state(String field) {
        return state().get(field);
    }

    /** The folder that programs work in. */
    default Optional<Path> workdir() {
        return Optional.empty();
    }

    /** The whole state, to be compared with another. Override it where {@link #state} hides a difference or shows a false one. */
    default Snapshot snapshot() {
        return new Snapshot(state(), false);
    }

    /**
     * The state of a fresh environment after the case's {@code reference} calls. The runtime provides it, not an environment.
     *
     * @throws Failure the grader's, if the reference could not be played
     */
    default Snapshot afterReference() throws Failure, InterruptedException {
        throw Failure.grader("there is no environment to play the reference in");
    }

    /**
     * A whole state, which outlives its environment.
     *
     * @param hasTables whether each field is a list of rows, whose order means nothing
     */
    record Snapshot(Value value, boolean hasTables) {}
}
