package io.trialgate.adapters.agent.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A program's three streams. They are polled, never waited on: a blocked read cannot be interrupted, and would last as
 * long as any child held the pipe open.
 */
final class ProcessStreams {
    private static final int LARGEST_OUTPUT = 16 << 20;
    private static final int ERRORS_KEPT = 2000;
    private static final long LONGEST_PAUSE_MILLIS = 32;

    private final Process process;
    private final InputStream answer;
    private final InputStream log;
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private byte[] errors = {};
    private boolean errorsCut;

    /** @param onlyLogs whether standard error was merged into standard output, of which only the end is then kept */
    ProcessStreams(Process process, boolean onlyLogs) {
        this.process = process;
        answer = onlyLogs ? InputStream.nullInputStream() : process.getInputStream();
        log = onlyLogs ? process.getInputStream() : process.getErrorStream();
    }

    /** Writes from another thread, since the program may read late or never. */
    void send(String input) {
        Thread writer = new Thread(() -> write(input), "trialgate-program-input");
        writer.setDaemon(true);
        writer.start();
    }

    /** @throws Failure the target's, if it prints too much; a timeout, if it runs past the limit */
    void readUntilExit(@Nullable Duration limit) throws Failure, IOException, InterruptedException {
        long started = System.nanoTime();
        long pause = 1;
        while (!process.waitFor(pause, TimeUnit.MILLISECONDS)) {
            pause = readWhatIsThere() ? 1 : Math.min(2 * pause, LONGEST_PAUSE_MILLIS);
            if (limit != null && Duration.ofNanos(System.nanoTime() - started).compareTo(limit) > 0) {
                throw Failure.timeout("the program did not end within its timeout of " + Words.time(limit));
            }
        }
    }

    /** Call it once the program has exited, when all that it wrote is in the pipes. */
    ProgramResult result() throws Failure, IOException {
        readWhatIsThere();
        String tail = (errorsCut ? "…" : "") + new String(errors, UTF_8).strip();
        return new ProgramResult(process.exitValue(), output.toString(UTF_8), tail);
    }

    private void write(String input) {
        try (OutputStream stream = process.getOutputStream()) {
            stream.write(input.getBytes(UTF_8));
        } catch (IOException closedByProgram) {
            // A program is free to answer without reading.
        }
    }

    private boolean readWhatIsThere() throws Failure, IOException {
        byte[] printed = available(answer);
        if (printed.length > LARGEST_OUTPUT - output.size()) {
            throw Failure.target("the program printed more than the limit of " + (LARGEST_OUTPUT >> 20)
                    + " MB; logs belong on standard error");
        }
        output.writeBytes(printed);
        byte[] logged = available(log);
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
