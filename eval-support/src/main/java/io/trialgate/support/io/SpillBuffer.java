package io.trialgate.support.io;

import com.google.common.primitives.Bytes;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Bytes that one thread appends and many then read. Past a few megabytes they move to a private file that no crash leaves behind. */
public final class SpillBuffer implements AutoCloseable {
    private static final int MOST_IN_MEMORY = 8 << 20;

    private byte[] held = new byte[0];
    private @Nullable FileChannel file;
    private long size;

    public void append(byte[] bytes) {
        try {
            if (file == null && size + bytes.length > MOST_IN_MEMORY) {
                file = FileChannel.open(
                        Files.createTempFile("trialgate", null),
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE);
                Channels.newOutputStream(file).write(held, 0, (int) size);
                held = new byte[0];
            }
            if (file == null) {
                held = Bytes.ensureCapacity(held, (int) size + bytes.length, (int) size);
                System.arraycopy(bytes, 0, held, (int) size, bytes.length);
            } else {
                Channels.newOutputStream(file).write(bytes);
            }
            size += bytes.length;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public long size() {
        return size;
    }

    public byte[] read(long start, long end) {
        if (file == null) {
            return Arrays.copyOfRange(held, (int) start, (int) end);
        }
        ByteBuffer bytes = ByteBuffer.allocate((int) (end - start));
        try {
            while (bytes.hasRemaining()) {
                if (file.read(bytes, start + bytes.position()) < 0) {
                    throw new EOFException();
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
        return bytes.array();
    }

    @Override
    public void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** An interrupt of any reader closes the file. */
    private static RuntimeException failure(IOException e) {
        return e instanceof ClosedChannelException
                ? new CancellationException("interrupted")
                : new UncheckedIOException(
                        "a temporary file failed: " + e + "; -Djava.io.tmpdir=FOLDER puts it elsewhere", e);
    }
}
