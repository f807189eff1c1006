package io.trialgate.support.io;

import static java.util.Objects.requireNonNull;

import com.google.common.io.ByteStreams;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Bytes that one thread appends and many then read. Past a few megabytes they move to a private file that no crash leaves behind. */
public final class SpillBuffer implements AutoCloseable {
    /** Java keeps a native buffer for each thread that is as large as its largest read or write. */
    private static final int MAX_TRANSFER_SIZE = 256 << 10;

    private final int mostInMemory;

    /** The bytes that follow those in the file. */
    private byte[] tail = new byte[0];

    private int tailSize;
    private @Nullable FileChannel file;
    private long fileSize;

    public SpillBuffer() {
        this(4 << 20);
    }

    SpillBuffer(int mostInMemory) {
        this.mostInMemory = mostInMemory;
    }

    /** Returns the offset at which the bytes start. */
    public long append(byte[] bytes) {
        if (tailSize + bytes.length > mostInMemory) {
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

    public byte[] read(long start, long end) {
        byte[] bytes = new byte[(int) (end - start)];
        int inFile = Ints.constrainToRange(Ints.saturatedCast(fileSize - start), 0, bytes.length);
        try {
            for (int done = 0; done < inFile; ) {
                int count = requireNonNull(file)
                        .read(ByteBuffer.wrap(bytes, done, Math.min(MAX_TRANSFER_SIZE, inFile - done)), start + done);
                if (count < 0) {
                    throw new EOFException();
                }
                done += count;
            }
        } catch (IOException e) {
            throw failure(e);
        }
        System.arraycopy(tail, (int) Math.max(0, start - fileSize), bytes, inFile, bytes.length - inFile);
        return bytes;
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
            ByteStreams.copy(new ByteArrayInputStream(tail, 0, tailSize), Channels.newOutputStream(file));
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
