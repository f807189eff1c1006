package io.trialgate.adapters.agent.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** A running {@link ServerProgram}. Once it exits, is closed or the JVM stops, none of its processes is left. Thread-safe. */
public final class ServerProcess implements AutoCloseable {
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(2);
    private static final Duration TIME_TO_EXIT = Duration.ofMillis(500);
    private static final int ERRORS_KEPT = 2000;

    private final Thread shutdownHook = new Thread(this::stop, "trialgate-server-stop");
    private final CountDownLatch closed = new CountDownLatch(1);
    private final ProcessTree tree;
    private final Thread errorReader = new Thread(this::readErrors, "trialgate-server-errors");
    private boolean killed;
    private volatile byte[] errors = {};

    ServerProcess(Launch launch) throws IOException {
        tree = ProcessTree.start(launch);

        try {
            Runtime.getRuntime().addShutdownHook(shutdownHook);
        } catch (IllegalStateException e) {
            kill();
            throw new IOException("the JVM is stopping", e);
        }
        errorReader.setDaemon(true);
        errorReader.start();
        // A child that was left behind would hold the output open, and hide that the server is gone.
        var unused = tree.process().onExit().thenRun(this::kill);
    }

    public OutputStream input() {
        return tree.process().getOutputStream();
    }

    public InputStream output() {
        return tree.process().getInputStream();
    }

    /** Says how the server ended, once its output has. */
    public String describeEnd() {
        Process process = tree.process();
        try {
            if (process.waitFor(TIME_TO_EXIT.toMillis(), TimeUnit.MILLISECONDS)) {
                errorReader.join(TIME_TO_EXIT.toMillis());
                return new ProgramResult(process.exitValue(), "", errors()).describe();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return "the program closed its standard output";
    }

    /** The end of what it has written to standard error. */
    public String errors() {
        return new String(errors, UTF_8).strip();
    }

    @Override
    public void close() {
        kill();
        closed.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(shutdownHook);
        } catch (IllegalStateException alreadyStopping) {
            // The hook runs, and finds nothing left to end.
        }
    }

    /** A trial that is being stopped gets a moment to ask the server what it changed. */
    private void stop() {
        var unused = Uninterruptibles.awaitUninterruptibly(closed, TIME_TO_STOP);
        kill();
    }

    /** Only once, since the system may later give the process's id to another. */
    private synchronized void kill() {
        if (!killed) {
            killed = true;
            tree.end();
        }
    }

    private void readErrors() {
        byte[] buffer = new byte[8192];
        try (InputStream stream = tree.process().getErrorStream()) {
            for (int count = stream.read(buffer); count >= 0; count = stream.read(buffer)) {
                byte[] all = Bytes.concat(errors, Arrays.copyOf(buffer, count));
                errors = Arrays.copyOfRange(all, Math.max(0, all.length - ERRORS_KEPT), all.length);
            }
        } catch (IOException ended) {
            // The stream is closed when the process exits.
        }
    }
}
