package io.trialgate.testkit.contract;

import static com.google.common.base.Preconditions.checkArgument;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.testkit.contract.Backend.State;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;

/** The duties that models and targets share. */
record CallContract(Function<Backend, Call> factory, List<State> impossible) {
    private static final int CALLS_PER_THREAD = 5;
    private static final int SECONDS_TO_STOP = 5;

    /** Asks the adapter, and returns its answer's text. */
    interface Call {
        String ask(String question) throws Failure, InterruptedException;
    }

    private interface Check {
        void run(Call call, Backend backend) throws Exception;
    }

    Stream<DynamicNode> tests() {
        checkArgument(!impossible.contains(State.ECHOING), "an adapter that cannot answer cannot be tested");
        return Stream.of(
                        when(
                                State.ECHOING,
                                "passes text on unchanged",
                                (call, backend) -> echoes(call, Checks.AWKWARD)),
                        when(
                                State.ECHOING,
                                "gives each thread its own answer",
                                (call, backend) -> keepsThreadsApart(call)),
                        when(State.HANGING, "stops when it is interrupted", CallContract::stops),
                        fails(State.UNREACHABLE, Failure.Kind.UNREACHABLE, true),
                        fails(State.THROTTLING, Failure.Kind.THROTTLED, true),
                        fails(State.UNAVAILABLE, Failure.Kind.ENVIRONMENT, true),
                        fails(State.REFUSING_KEY, Failure.Kind.FATAL, false),
                        fails(State.FAILING, Failure.Kind.TARGET, false))
                .flatMap(Optional::stream);
    }

    private Optional<DynamicNode> when(State state, String name, Check check) {
        if (impossible.contains(state)) {
            return Optional.empty();
        }
        return Optional.of(Checks.contractTest(
                name, () -> Backend.during(state, backend -> check.run(factory.apply(backend), backend))));
    }

    private Optional<DynamicNode> fails(State state, Failure.Kind kind, boolean retryable) {
        String name = "tries once and throws Failure." + Words.of(kind) + " when the backend is "
                + Words.of(state).replace('_', ' ');
        return when(state, name, (call, backend) -> {
            Failure failure = assertThrows(Failure.class, () -> call.ask("hello"));
            assertEquals(kind, failure.kind(), failure.getMessage());
            assertEquals(retryable, failure.isRetryable(), "whether it may be tried again");
            assertFalse(failure.getMessage().isBlank(), "the failure has no message");
            assertTrue(backend.requests().availablePermits() <= 1, "it tried again; retries are the runtime's");
        });
    }

    private static void echoes(Call call, String question) throws Failure, InterruptedException {
        String answer = call.ask(question);
        assertTrue(
                answer.contains(question),
                () -> "expected " + Words.quote(question) + " within " + Words.quote(answer));
    }

    private static void keepsThreadsApart(Call call) throws InterruptedException {
        Checks.runConcurrently(thread -> {
            for (int i = 0; i < CALLS_PER_THREAD; i++) {
                echoes(call, "question " + i + " of thread " + thread);
            }
            return true;
        });
    }

    private static void stops(Call call, Backend backend) throws InterruptedException {
        FutureTask<String> answer = new FutureTask<>(() -> call.ask("hello"));
        Thread caller = new Thread(answer, "trialgate-contract");
        caller.setDaemon(true);
        caller.start();
        // A stand-in need not say when the request arrives.
        boolean unused = backend.requests().tryAcquire(1, TimeUnit.SECONDS);
        assertFalse(answer.isDone(), "the call ended before it was interrupted");
        caller.interrupt();
        assertThrows(
                ExecutionException.class,
                () -> answer.get(SECONDS_TO_STOP, TimeUnit.SECONDS),
                "an interrupted call must throw within " + SECONDS_TO_STOP + " seconds");
    }
}
