package io.trialgate.adapters.agent.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.support.io.MemoryClaim;
import io.trialgate.support.io.OutputBuffer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A program's three streams. They are polled, never waited on: a blocked read cannot be interrupted, and would last as
 * long as any child held the pipe open.
 */
final class ProcessStreams implements AutoCloseable {
    static final int MAX_OUTPUT_SIZE = 16 << 20;
    static final long MAX_PAUSE_MILLIS = 32;

    private final Process process;
    private final InputStream answer;
    private final LogTail log;
    private final OutputBuffer output = new OutputBuffer();

    ProcessStreams(Process process) {
        this.process = process;
        answer = process.getInputStream();
        log = new LogTail(process.getErrorStream());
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
            pause = readWhatIsThere() ? 1 : Math.min(2 * pause, MAX_PAUSE_MILLIS);
            if (limit != null && Duration.ofNanos(System.nanoTime() - started).compareTo(limit) > 0) {
                throw Failure.timeout("the program did not end within its timeout of " + Words.time(limit));
            }
        }
    }

    /** Call it once the program has exited, when all that it wrote is in the pipes. */
    ProgramResult result() throws Failure, IOException, InterruptedException {
        readWhatIsThere();
        byte[] printed = output.take(MemoryClaim.current());
        return new ProgramResult(
                process.exitValue(), new String(printed, UTF_8), log.text(), Utf8.isWellFormed(printed));
    }

    @Override
    public void close() {
        output.close();
    }

    private void write(String input) {
        try (OutputStream stream = process.getOutputStream()) {
            stream.write(input.getBytes(UTF_8));
        } catch (IOException closedByProgram) {
            // A program is free to answer without reading.
        }
    }

    private boolean readWhatIsThere() throws Failure, IOException {
        byte[] printed = answer.readNBytes(answer.available());
        if (printed.length > MAX_OUTPUT_SIZE - output.size()) {
            throw Failure.target("the program printed more than the limit of " + (MAX_OUTPUT_SIZE >> 20)
                    + " MB; logs belong on standard error");
        }
        output.write(printed, 0, printed.length);
        return log.read() || printed.length > 0;
    }
}
