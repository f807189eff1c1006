package io.trialgate.support.io;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Collects what a target sends, as fast as it comes. A large output goes to a private file while others fill the heap, and is read back in its
 * turn. For one thread.
 */
public final class OutputBuffer implements AutoCloseable {
    /** An output of up to this many bytes is not counted. */
    public static final int SMALL = 32 << 10;

    private final MemoryPool pool;
    private ByteArrayOutputStream memory = new ByteArrayOutputStream();
    private @Nullable SpillBuffer file;
    private int size;
    private long taken;

    public OutputBuffer() {
        this(MemoryClaim.sharedPool());
    }

    OutputBuffer(MemoryPool pool) {
        this.pool = pool;
    }

    public int size() {
        return size;
    }

    public void write(byte[] bytes, int offset, int length) {
        size += length;
        if (file == null && size > SMALL) {
            if (pool.tryTake(size - taken)) {
                taken = size;
            } else {
                file = new SpillBuffer(0);
                file.append(memory.toByteArray());
                releaseMemory();
            }
        }
        if (file == null) {
            memory.write(bytes, offset, length);
        } else {
            file.append(Arrays.copyOfRange(bytes, offset, offset + length));
        }
    }

    /** Returns the output, which counts against the claim from now on, and empties the buffer. It may wait for memory. */
    public byte[] take(MemoryClaim claim) throws InterruptedException {
        if (file != null) {
            claim.await(size);
            taken = size;
        }
        byte[] content = file == null ? memory.toByteArray() : file.read(0, size);
        if (taken > 0) {
            claim.keep(taken);
            taken = 0;
        }
        close();
        return content;
    }

    /** Empties the buffer, which can then be used again. */
    @Override
    public void close() {
        releaseMemory();
        size = 0;
        if (file != null) {
            file.close();
            file = null;
        }
    }

    private void releaseMemory() {
        memory = new ByteArrayOutputStream();
        if (taken > 0) {
            pool.giveBack(taken);
        }
        taken = 0;
    }
}
