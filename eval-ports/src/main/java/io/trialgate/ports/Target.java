package io.trialgate.ports;

import io.trialgate.domain.Response;
import io.trialgate.domain.Task;
import io.trialgate.domain.value.Value;
import java.lang.reflect.UndeclaredThrowableException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The system under test. It is called from many threads, and should stop when its thread is interrupted. */
@FunctionalInterface
public interface Target {
    /**
     * Tries once; retries and deadlines are the runtime's. An exception is the target's own crash, unless its cause chain
     * holds a {@link Failure} or shows an outage, such as a refused connection or a 429.
     */
    Response run(Task task, Attempt attempt) throws Failure, InterruptedException;

    /** Begins one attempt's conversation. By default the session keeps nothing, and gives each turn to {@link #run}. */
    default Session open(Attempt attempt) throws Failure, InterruptedException {
        return task -> run(task, attempt);
    }

    /**
     * Says, before anything runs, whether a task can be given to this target at all.
     *
     * @throws IllegalArgumentException with what is wrong, as when a template names a field that the input lacks
     */
    default void check(Task task) {}

    /**
     * This target as one run is to call it, such as in a sandbox. It is asked once, before any trial.
     *
     * @throws InvalidInputException if it cannot be run so
     */
    default Target forRun(HiddenFiles secrecy) {
        return this;
    }

    /**
     * Ends whatever this target, as {@link #forRun} gave it, keeps between attempts, such as processes. A session that is
     * still open, or is opened later, works as before and leaves nothing behind when it is closed. It may be called again.
     */
    default void endRun() {}

    /**
     * What a run with these hidden files should record and warn of, as sentences: for example, that this machine cannot
     * hide them. Notes are no part of any digest.
     */
    default List<String> notes(HiddenFiles hidden) {
        return List.of();
    }

    /**
     * The files and variables that it is made of at this moment. It is asked before and after a run's trials, and for a
     * readback.
     *
     * @param skipped the real paths of the eval's own files and folders, which a search for code must leave out
     */
    default TargetParts parts(Set<Path> skipped) {
        return TargetParts.NONE;
    }

    /** Whether it can say which build it is, through {@link #identity}. */
    default boolean statesIdentity() {
        return false;
    }

    /**
     * Which build it is at this moment, by its own account. It is asked before, during and after a run's trials, and for
     * a readback; the answer is a part of the manifest.
     */
    default Value identity() throws Failure, InterruptedException {
        throw Failure.environment("this target does not state its identity").withoutRetry();
    }

    /** Where it is called, if its description leaves that out and it does not {@link #statesIdentity state its identity}. */
    default Optional<String> address() {
        return Optional.empty();
    }

    /** False if it is told neither the session nor the earlier messages, so that it cannot know which turns belong together. */
    default boolean isToldOfConversations() {
        return true;
    }

    /** False if its responses never hold a transcript, so that calls of its own tools cannot be observed. */
    default boolean mayReportToolCalls() {
        return true;
    }

    /** False if no response will have a {@link Response#firstToken}. A rule on that time is then refused before the run. */
    default boolean mayStream() {
        return true;
    }

    /** True if it can reach only the hosts that it is allowed, and tells {@link Attempt#reportRefusedHost} of others. */
    default boolean reportsRefusedHosts() {
        return false;
    }

    /** A target from a function that returns a {@link Response}, or an output: anything that {@link Value#from} takes. */
    static Target of(Answerer answerer) {
        return (task, attempt) -> {
            try {
                Object answer = answerer.answer(task);
                return answer instanceof Response response ? response : Response.of(answer);
            } catch (Failure | InterruptedException | RuntimeException e) {
                throw e;
            } catch (Exception e) {
                throw new UndeclaredThrowableException(e);
            }
        };
    }

    /**
     * Like {@link #of(Answerer)}, for a function that takes the input as a record or another type of your own. A case whose input does not
     * fit that type is refused before the run.
     */
    static <I> Target of(Class<I> inputType, TypedAnswerer<I> answerer) {
        Target untyped = of(task -> answerer.answer(task.input(inputType)));
        return new Target() {
            @Override
            public Response run(Task task, Attempt attempt) throws Failure, InterruptedException {
                return untyped.run(task, attempt);
            }

            @Override
            public void check(Task task) {
                var unused = task.input(inputType);
            }
        };
    }

    /** Like {@link #of(Answerer)}, for an agent, which reaches its tools through the attempt. */
    static Target agent(Agent agent) {
        return (task, attempt) -> of(same -> agent.answer(task, attempt)).run(task, attempt);
    }

    /** Like {@link #of(Answerer)}, for an assistant with a memory. Each attempt gets a new function, which answers all its turns. */
    static Target perSession(Function<Attempt, Answerer> newAssistant) {
        return (WithSessions) attempt -> {
            Target assistant = of(newAssistant.apply(attempt));
            return task -> assistant.run(task, attempt);
        };
    }

    /** The target for the length of one attempt. One thread gives it the turns of a conversation, one at a time. */
    @FunctionalInterface
    interface Session extends AutoCloseable {
        /** Answers one turn, as {@link Target#run} would. After a failure it gets no more. */
        Response reply(Task task) throws Failure, InterruptedException;

        /** Waits for work that is still under way, after the last turn or a {@link Failure}. The trial's clock is running. */
        default void finish() throws Failure, InterruptedException {}

        /** Frees what the session holds, promptly. It is always called, also on an interrupted thread. */
        @Override
        default void close() {}
    }

    /** A target that does its work in sessions. */
    interface WithSessions extends Target {
        @Override
        Session open(Attempt attempt) throws Failure, InterruptedException;

        /** A conversation of one turn. */
        @Override
        default Response run(Task task, Attempt attempt) throws Failure, InterruptedException {
            try (Session session = open(attempt)) {
                Response response = session.reply(task);
                session.finish();
                return response;
            }
        }
    }

    /** A function from a task and its tools to an answer. */
    @FunctionalInterface
    interface Agent {
        @Nullable
        Object answer(Task task, Attempt attempt) throws Exception;
    }

    /** A function from a typed input to its answer. */
    @FunctionalInterface
    interface TypedAnswerer<I> {
        @Nullable
        Object answer(I input) throws Exception;
    }

    /** A function from a task to its answer. */
    @FunctionalInterface
    interface Answerer {
        @Nullable
        Object answer(Task task) throws Exception;
    }
}
