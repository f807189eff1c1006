package io.trialgate.adapters.agent.command;

import io.trialgate.ports.Failure;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One run of a program. However the run ends, and if the JVM stops first, none of its processes is left. */
final class ProgramRun {
    private static final Duration SIGNAL_DELAY = Duration.ofMillis(500);
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(5);

    private final Thread shutdownHook = new Thread(this::stop, "trialgate-program-stop");
    private @Nullable ProcessTree tree;
    private volatile boolean stopping;

    private ProgramRun() {}

    /** Waits for the program's end, or for an interrupt. */
    static ProgramResult run(Launch launch, String input) throws Failure, InterruptedException {
        ProgramRun run = new ProgramRun();
        try {
            ProgramResult result = run.await(launch, input);
            if (result.wasAskedToStop() || (result.code() != 0 && !launch.ownSession())) {
                // A signal that was meant for the whole run can reach the program before it reaches the JVM.
                Thread.sleep(SIGNAL_DELAY.toMillis());
            }
            if (result.code() != 0 && run.stopping) {
                throw stopped();
            }
            return result;
        } catch (IOException e) {
            throw Failure.environment("the program could not be run: " + e.getMessage());
        } finally {
            run.removeHook();
        }
    }

    private ProgramResult await(Launch launch, String input) throws Failure, IOException, InterruptedException {
        ProcessTree started = start(launch);
        if (started == null) {
            throw stopped();
        }
        Process process = started.process();
        ProcessStreams streams = new ProcessStreams(process, launch.builder().redirectErrorStream());
        try {
            streams.send(input);
            streams.readUntilExit(launch.limit());
        } finally {
            started.end();
        }
        return streams.result();
    }

    /** Null if the JVM is stopping. */
    private synchronized @Nullable ProcessTree start(Launch launch) throws IOException {
        try {
            Runtime.getRuntime().addShutdownHook(shutdownHook);
        } catch (IllegalStateException alreadyStopping) {
            return null;
        }
        tree = ProcessTree.start(launch);
        return tree;
    }

    private synchronized void stop() {
        stopping = true;
        if (tree != null) {
            tree.end();
        }
    }

    private void removeHook() {
        try {
            Runtime.getRuntime().removeShutdownHook(shutdownHook);
        } catch (IllegalStateException alreadyStopping) {
            // The hook runs, and finds nothing left to end.
        }
    }

    /** Waits for the runtime's interrupt, which leaves the trial not run. If none comes, the failure is the environment's. */
    private static Failure stopped() throws InterruptedException {
        Thread.sleep(TIME_TO_STOP.toMillis());
        return Failure.environment("the program was ended because the JVM is stopping")
                .withoutRetry();
    }
}
