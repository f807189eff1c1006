package io.trialgate.ports;

import java.nio.file.Path;
import java.util.function.Consumer;

/** Reads a file of production traces, from which the runtime makes cases. Thread-safe. */
public interface TraceReader {
    /**
     * Hands over each span on the calling thread, in any order. The file may be far larger than the heap.
     *
     * @throws InvalidInputException with the file and line, if it is not of this format
     */
    void read(Path file, Consumer<TraceSpan> span);
}
