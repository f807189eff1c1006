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
    private static final int MOST_IN_MEMORY = 4 << 20;

    /** The bytes that follow those in the file. */
    private byte[] tail = new byte[0];

    private int tailSize;
    private @Nullable FileChannel file;
    private long fileSize;

    /** Returns the offset at which the bytes start. */
    public long append(byte[] bytes) {
        if (tailSize + bytes.length > MOST_IN_MEMORY) {
            flush();
        }
        tail = Bytes.ensureCapacity(tail, tailSize + bytes.length, tailSize);
        System.arraycopy(bytes, 0, tail, tailSize, bytes.length);
        tailSize += bytes.length;
        return size() - bytes.length;
    }

    public long size() {
        return fileSize + tailSize;
    }

    /** Reads a range that lies within what one call appended. */
    public byte[] read(long start, long end) {
        if (file == null || start >= fileSize) {
            return Arrays.copyOfRange(tail, (int) (start - fileSize), (int) (end - fileSize));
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

    private void flush() {
        try {
            if (file == null) {
                file = FileChannel.open(
                        Files.createTempFile("trialgate", null),
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE);
            }
            Channels.newOutputStream(file).write(tail, 0, tailSize);
            fileSize += tailSize;
            tailSize = 0;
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
