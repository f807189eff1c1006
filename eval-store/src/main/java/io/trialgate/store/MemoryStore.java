package io.trialgate.store;

import io.trialgate.ports.Store;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** A store in memory. It compresses blobs once it is large, and refuses to fill the heap. */
public final class MemoryStore implements Store {
    private final ConcurrentNavigableMap<String, Blob> blobs = new ConcurrentSkipListMap<>();
    private final AtomicLong size = new AtomicLong();
    private final Map<String, Object> locks = new ConcurrentHashMap<>();
    private final long capacity;

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Blob(byte[] bytes, boolean deflated) {}

    public MemoryStore() {
        this(Runtime.getRuntime().maxMemory() / 3 * 2);
    }

    MemoryStore(long capacity) {
        this.capacity = capacity;
    }

    @Override
    public boolean put(String name, byte[] content) {
        Blob blob = size.get() < capacity / 8 ? new Blob(content, false) : new Blob(deflate(content), true);
        if (size.get() + blob.bytes.length > capacity) {
            String message =
                    "the runs kept in memory have filled two thirds of the heap; keep them in a folder, with Trialgate.builder().store(path)";
            throw new UncheckedIOException(message, new IOException(message));
        }
        boolean added = blobs.putIfAbsent(name, blob) == null;
        size.addAndGet(added ? blob.bytes.length : 0);
        return added;
    }

    @Override
    public Optional<byte[]> get(String name) {
        return Optional.ofNullable(blobs.get(name)).map(blob -> blob.deflated ? inflate(blob.bytes) : blob.bytes);
    }

    @Override
    public List<String> list(String folder) {
        String prefix = folder.isEmpty() ? "" : folder + "/";
        return blobs.tailMap(prefix).keySet().stream()
                .takeWhile(name -> name.startsWith(prefix))
                .map(name -> name.substring(prefix.length(), (name + "/").indexOf('/', prefix.length())))
                .distinct()
                .sorted()
                .toList();
    }

    @Override
    public void delete(String name) {
        Blob blob = blobs.remove(name);
        size.addAndGet(blob == null ? 0 : -blob.bytes.length);
    }

    @Override
    public Optional<Lock> tryLock(String name) {
        Object holder = new Object();
        return locks.putIfAbsent(name, holder) == null
                ? Optional.of(() -> locks.remove(name, holder))
                : Optional.empty();
    }

    @Override
    public Optional<String> location() {
        return Optional.of("memory:");
    }

    private static byte[] deflate(byte[] content) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        try (OutputStream out = new DeflaterOutputStream(packed, deflater, 8192)) {
            out.write(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            deflater.end();
        }
        return packed.toByteArray();
    }

    private static byte[] inflate(byte[] packed) {
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed))) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
