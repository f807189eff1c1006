package io.trialgate.adapters.agent.command;

import io.trialgate.ports.Failure;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One run of a program. However the run ends, and if the JVM stops first, none of its processes is left. */
final class Execution {
    private static final Duration SIGNAL_DELAY = Duration.ofMillis(500);
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(5);

    private final Thread shutdownHook = new Thread(this::stop, "trialgate-program-stop");
    private @Nullable Family family;
    private volatile boolean stopping;

    private Execution() {}

    /** Waits for the program's end, or for an interrupt. */
    static Ending run(Launch launch, String input) throws Failure, InterruptedException {
        Execution execution = new Execution();
        try {
            Ending ending = execution.await(launch, input);
            if (ending.wasAskedToStop() || (ending.code() != 0 && !launch.ownSession())) {
                // A signal that was meant for the whole run can reach the program before it reaches the JVM.
                Thread.sleep(SIGNAL_DELAY.toMillis());
            }
            if (ending.code() != 0 && execution.stopping) {
                throw stopped();
            }
            return ending;
        } catch (IOException e) {
            throw Failure.environment("the program could not be run: " + e.getMessage());
        } finally {
            execution.removeHook();
        }
    }

    private Ending await(Launch launch, String input) throws Failure, IOException, InterruptedException {
        Family started = start(launch);
        if (started == null) {
            throw stopped();
        }
        Process process = started.process();
        Pipes pipes = new Pipes(process, launch.builder().redirectErrorStream());
        try {
            pipes.send(input);
            pipes.readUntilExit(launch.limit());
        } finally {
            started.end();
        }
        return pipes.ending();
    }

    /** Null if the JVM is stopping. */
    private synchronized @Nullable Family start(Launch launch) throws IOException {
        try {
            Runtime.getRuntime().addShutdownHook(shutdownHook);
        } catch (IllegalStateException alreadyStopping) {
            return null;
        }
        family = Family.start(launch);
        return family;
    }

    private synchronized void stop() {
        stopping = true;
        if (family != null) {
            family.end();
        }
    }

    private void removeHook() {
        try {
            Runtime.getRuntime().removeShutdownHook(shutdownHook);
        } catch (IllegalStateException alreadyStopping) {
            // The hook runs, and finds nothing left to end.
        }
    }

    /** The runtime's interrupt is on its way, and leaves the trial not run. Either way it is not the target's fault. */
    private static Failure stopped() throws InterruptedException {
        Thread.sleep(TIME_TO_STOP.toMillis());
        return Failure.environment("the program was ended because the JVM is stopping")
                .withoutRetry();
    }
}
