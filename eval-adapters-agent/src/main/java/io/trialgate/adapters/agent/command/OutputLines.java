package io.trialgate.adapters.agent.command;

import io.trialgate.support.io.MemoryClaim;
import io.trialgate.support.io.OutputBuffer;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Splits what a program prints into lines of a bounded length. */
final class OutputLines {
    private OutputLines() {}

    /**
     * Reads until the output ends. Returns false, and leaves the output open, at a line that is past the limit.
     *
     * @param claim says whose memory a line is
     */
    static boolean read(InputStream output, Supplier<MemoryClaim> claim, Consumer<byte[]> reader) {
        byte[] chunk = new byte[8192];
        try (OutputBuffer line = new OutputBuffer()) {
            for (int count = output.read(chunk); count >= 0; count = output.read(chunk)) {
                for (int start = 0, end = 0; start < count; start = ++end) {
                    while (end < count && chunk[end] != '\n') {
                        end++;
                    }
                    if (line.size() + end - start > ProcessStreams.MAX_OUTPUT_SIZE) {
                        return false;
                    }
                    line.write(chunk, start, end - start);
                    if (end < count) {
                        reader.accept(line.take(claim.get()));
                    }
                }
            }
            reader.accept(line.take(claim.get()));
        } catch (IOException | InterruptedException ended) {
            // Whoever waits for an answer sees that the program is gone.
        }
        return true;
    }
}
