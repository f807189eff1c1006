package io.trialgate.adapters.agent.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.ports.Failure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/**
 * A program's three streams. They are polled, never waited on: a blocked read cannot be interrupted, and would last as
 * long as any child held the pipe open.
 */
final class Pipes {
    private static final int LARGEST_OUTPUT = 16 << 20;
    private static final int ERRORS_KEPT = 2000;
    private static final long LONGEST_PAUSE_MILLIS = 32;

    private final Process process;
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private byte[] errors = {};
    private boolean errorsCut;

    Pipes(Process process) {
        this.process = process;
    }

    /** Writes from another thread, since the program may read late or never. */
    void send(String input) {
        Thread writer = new Thread(() -> write(input), "trialgate-program-input");
        writer.setDaemon(true);
        writer.start();
    }

    /** @throws Failure the target's, if it prints too much */
    void readUntilExit() throws Failure, IOException, InterruptedException {
        long pause = 1;
        while (!process.waitFor(pause, TimeUnit.MILLISECONDS)) {
            pause = readWhatIsThere() ? 1 : Math.min(2 * pause, LONGEST_PAUSE_MILLIS);
        }
    }

    /** Call it once the program has exited, when all that it wrote is in the pipes. */
    Ending ending() throws Failure, IOException {
        readWhatIsThere();
        String tail = (errorsCut ? "…" : "") + new String(errors, UTF_8).strip();
        return new Ending(process.exitValue(), output.toString(UTF_8), tail);
    }

    private void write(String input) {
        try (OutputStream stream = process.getOutputStream()) {
            stream.write(input.getBytes(UTF_8));
        } catch (IOException closedByProgram) {
            // A program is free to answer without reading.
        }
    }

    private boolean readWhatIsThere() throws Failure, IOException {
        byte[] printed = available(process.getInputStream());
        if (printed.length > LARGEST_OUTPUT - output.size()) {
            throw Failure.target("the program printed more than the limit of " + (LARGEST_OUTPUT >> 20)
                    + " MB; logs belong on standard error");
        }
        output.writeBytes(printed);
        byte[] logged = available(process.getErrorStream());
        if (logged.length > 0) {
            byte[] all = Arrays.copyOf(errors, errors.length + logged.length);
            System.arraycopy(logged, 0, all, errors.length, logged.length);
            errorsCut |= all.length > ERRORS_KEPT;
            errors = Arrays.copyOfRange(all, Math.max(0, all.length - ERRORS_KEPT), all.length);
        }
        return printed.length + logged.length > 0;
    }

    private static byte[] available(InputStream stream) throws IOException {
        return stream.readNBytes(stream.available());
    }
}
