package io.trialgate.adapters.agent.command;

import com.google.common.util.concurrent.Uninterruptibles;
import io.trialgate.ports.Failure;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** One run of a program. However the run ends, and if the JVM stops first, none of its processes is left. */
final class ProgramRun implements AutoCloseable {
    private static final Duration SIGNAL_DELAY = Duration.ofMillis(500);
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(5);

    private final Launch launch;
    private final Duration grace;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread shutdownHook = new Thread(this::stop, "trialgate-program-stop");
    private @Nullable ProcessTree tree;
    private volatile boolean stopping;

    ProgramRun(Launch launch) {
        this(launch, Duration.ZERO);
    }

    /** When the JVM stops, whoever uses the program has {@code grace} to close it before it is killed. */
    ProgramRun(Launch launch, Duration grace) {
        this.launch = launch;
        this.grace = grace;
    }

    /** Waits for the program's end, or for an interrupt. */
    static ProgramResult run(Launch launch, String input) throws Failure, InterruptedException {
        try (ProgramRun run = new ProgramRun(launch);
                ProcessStreams streams = new ProcessStreams(run.start())) {
            streams.send(input);
            streams.readUntilExit(launch.limit());
            run.kill();
            return run.unlessStopped(streams.result());
        } catch (IOException e) {
            throw notRun(e);
        }
    }

    static Failure notRun(Throwable cause) {
        return Failure.environment("the program could not be run: " + cause.getMessage());
    }

    /** The calling thread must outlive the program, since a sandbox ends with the thread that started it. */
    Process start() throws Failure, IOException, InterruptedException {
        synchronized (this) {
            try {
                Runtime.getRuntime().addShutdownHook(shutdownHook);
                tree = ProcessTree.start(launch);
                return tree.process();
            } catch (IllegalStateException alreadyStopping) {
                stopping = true;
            }
        }
        throw stopped();
    }

    /** Returns the result, unless the program ended only because the JVM is stopping. */
    ProgramResult unlessStopped(ProgramResult result) throws Failure, InterruptedException {
        if (result.wasAskedToStop() || (result.code() != 0 && !launch.ownSession())) {
            // A signal that was meant for the whole run can reach the program before it reaches the JVM.
            Thread.sleep(SIGNAL_DELAY.toMillis());
        }
        if (result.code() != 0 && stopping) {
            throw stopped();
        }
        return result;
    }

    /** Kills the program and all that it started. */
    synchronized void kill() {
        if (tree != null) {
            tree.end();
            tree = null;
        }
    }

    @Override
    public void close() {
        kill();
        closed.countDown();
        launch.network().close();
        try {
            Runtime.getRuntime().removeShutdownHook(shutdownHook);
        } catch (IllegalStateException alreadyStopping) {
            // The hook runs, and finds nothing left to end.
        }
    }

    private void stop() {
        stopping = true;
        var unused = Uninterruptibles.awaitUninterruptibly(closed, grace);
        kill();
    }

    /** Waits for the runtime's interrupt, which leaves the trial not run. If none comes, the failure is the environment's. */
    private static Failure stopped() throws InterruptedException {
        Thread.sleep(TIME_TO_STOP.toMillis());
        return Failure.environment("the program was ended because the JVM is stopping")
                .withoutRetry();
    }
}
