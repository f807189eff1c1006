package io.trialgate.adapters.agent.command;

import com.google.common.io.Closeables;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Looks into a program's standard input without taking anything from it, to tell whether a task has been read. Where there
 * is no {@code /proc}, every task seems to be read at once.
 */
final class InputPipe implements AutoCloseable {
    /** Every pipe holds at least this much. */
    private static final int PAGE = 4096;

    private final InputStream pipe;

    InputPipe(Process process) {
        pipe = open(Path.of("/proc", Long.toString(process.pid()), "fd", "0"));
    }

    private static InputStream open(Path input) {
        try {
            return Files.readSymbolicLink(input).toString().startsWith("pipe:")
                    ? new FileInputStream(input.toFile())
                    : InputStream.nullInputStream();
        } catch (IOException notShown) {
            return InputStream.nullInputStream();
        }
    }

    /** True if a task of this many bytes still waits in the pipe. */
    boolean holds(int length) throws IOException {
        return pipe.available() >= Math.min(length, PAGE);
    }

    @Override
    public void close() {
        Closeables.closeQuietly(pipe);
    }
}
