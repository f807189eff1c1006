package io.trialgate.ports;

import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Value;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What the runtime offers a target for the length of one attempt. It can be used from any thread. */
public interface Attempt {
    /** How long until the trial's time limit, when the target's thread is interrupted. */
    Duration timeLeft();

    /** A random id that is the same in every turn of this attempt, and new for each attempt. */
    default String session() {
        return "";
    }

    /** The conversation so far. It ends with the user's message that is now to be answered. */
    default List<Message> messages() {
        return List.of();
    }

    /** The trial's number among those of its case, from 1. */
    default int trial() {
        return 1;
    }

    /** Every tool that can be called, whether or not it is allowed; empty if the eval serves none. */
    default List<Model.Tool> tools() {
        return List.of();
    }

    /**
     * Checks a call against its schema and the permissions, carries it out and records it. Calls are taken one at a
     * time. A call that is refused, or that comes after the attempt has ended, gives a failed result.
     *
     * @param arguments an object, or JSON text as a model wrote it: anything that {@link Value#from} takes
     */
    default ToolResult call(String tool, Object arguments) throws InterruptedException {
        return ToolResult.error("there is no tool '" + tool + "'");
    }

    /** This attempt's own folder, if its environment has one. */
    default Optional<Path> workdir() {
        return Optional.empty();
    }

    /** Records that the target tried to reach this host, and was kept from it. Where sending is forbidden, that is a violation. */
    default void reportRefusedHost(String host) {}

    /** Leaves out of the latency the time that a program took to start. It still counts towards the time limit. */
    default void reportStartUp(Duration time) {}

    /** Sets what to add to the cause if time runs out, such as the end of a log. It is asked on another thread, and must not block. */
    default void explainTimeout(Supplier<String> explanation) {}
}
