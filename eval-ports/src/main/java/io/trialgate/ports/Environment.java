package io.trialgate.ports;

import io.trialgate.domain.Change;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import java.util.List;
import java.util.Optional;

/**
 * The world that an agent works in. After loading it is used from many threads, and every attempt gets an instance that
 * shares nothing with any other. Permissions, faults and the checking of arguments are the runtime's.
 */
public interface Environment extends AutoCloseable {
    /** The tools that it brings, each as an eval file would declare it. The eval's own keys for the same name win. It is asked once while the eval loads, and may start a program to find out. */
    default List<Spec> tools() {
        return List.of();
    }

    /**
     * Is shown every tool while the eval loads, reads its own keys there, such as {@code sql}, and returns whether it
     * carries that tool out.
     */
    boolean adopt(String name, Options tool);

    /**
     * False if its instances cannot show their state, as an MCP server with no {@code state} tool cannot. They then report
     * no changes and throw when asked for the state, and an eval that needs either is refused.
     */
    default boolean showsState() {
        return true;
    }

    /** False if it may have no answer to a sound call, as a recording may. Many failed calls in a row then do not stop a run. */
    default boolean answersEveryCall() {
        return true;
    }

    /**
     * A digest of the content of an initial state. It is asked for every case before any trial, so it should be quick for
     * a fixture that it has seen.
     *
     * @param fixture a case's own, which may come from a data file; missing for the eval's
     * @throws IllegalArgumentException if the fixture cannot be used, saying why
     */
    String identify(Value fixture);

    /**
     * A fresh instance in the state that {@link #identify} described.
     *
     * @throws Failure the environment's, if it does not start
     */
    Instance open(Value fixture) throws Failure, InterruptedException;

    /** Frees what it holds for instances, such as temporary files, once no run is using it. It can be used again after. */
    @Override
    default void close() {}

    /** One attempt's world. Calls come one at a time, from any thread; only {@link #close} may come during one. */
    interface Instance extends FinalState, AutoCloseable {
        /**
         * Carries out an adopted tool. What the tool rejects, such as a broken constraint, is a failed result.
         *
         * @throws Failure the environment's, if it is itself broken; the trial is then unresolved
         */
        ToolResult call(String tool, Value arguments) throws Failure, InterruptedException;

        /** What has changed since this was last asked, or since it was opened, whoever changed it. */
        List<Change> changes() throws Failure;

        /**
         * Why it is down, or keeps a call waiting through no fault of the target's. It is asked from another thread, also
         * during a call, and must not block. An attempt that runs out of time meanwhile is unresolved.
         */
        default Optional<Failure> outage() {
            return Optional.empty();
        }

        /** Ends any call that is under way, and removes all that the instance made. It may be called twice. */
        @Override
        void close();
    }
}
