package io.trialgate.adapters.agent.command;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;

/** Splits what a program prints into lines of a bounded length. */
final class OutputLines {
    private OutputLines() {}

    /** Reads until the output ends. Returns false, and leaves the output open, at a line that is past the limit. */
    static boolean read(InputStream output, Consumer<byte[]> reader) {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        byte[] chunk = new byte[8192];
        try {
            for (int count = output.read(chunk); count >= 0; count = output.read(chunk)) {
                for (int i = 0; i < count; i++) {
                    if (chunk[i] == '\n') {
                        reader.accept(line.toByteArray());
                        line.reset();
                    } else if (line.size() < ProcessStreams.LARGEST_OUTPUT) {
                        line.write(chunk[i]);
                    } else {
                        return false;
                    }
                }
            }
            reader.accept(line.toByteArray());
        } catch (IOException ended) {
            // Whoever waits for an answer sees that the program is gone.
        }
        return true;
    }
}
