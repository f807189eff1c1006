package io.trialgate.runtime.internal.traces;

import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Value;
import io.trialgate.support.io.SpillBuffer;
import io.trialgate.support.json.Json;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Brings together rows that share a key, when there are too many to hold. They wait on disk, in buckets by hash. */
final class Grouping implements AutoCloseable {
    private static final int BUCKET_BITS = 8;
    private static final int CHUNK = 16 << 10;
    private static final int HEADER = 2 * Long.BYTES + Integer.BYTES;
    private static final Comparator<Fingerprint> ORDER =
            Comparator.comparingLong(Fingerprint::high).thenComparingLong(Fingerprint::low);

    private final SpillBuffer spool = new SpillBuffer();
    private final List<Bucket> buckets =
            Stream.generate(Bucket::new).limit(1 << BUCKET_BITS).toList();

    /** Takes in the rows of one key, in the order in which they were added. */
    interface Group {
        void add(Value row, int bytes);
    }

    private record Chunk(long start, long end) {}

    private static final class Bucket {
        final List<Chunk> written = new ArrayList<>();
        ByteArrayOutputStream pending = new ByteArrayOutputStream();
    }

    void add(Value key, Value row) {
        Fingerprint hash = Fingerprint.of(key);
        byte[] json = JsonWriter.asGiven().value(row).toBytes();
        Bucket bucket = buckets.get((int) (hash.high() >>> (Long.SIZE - BUCKET_BITS)));
        bucket.pending.writeBytes(ByteBuffer.allocate(HEADER)
                .putLong(hash.high())
                .putLong(hash.low())
                .putInt(json.length)
                .array());
        bucket.pending.writeBytes(json);
        if (bucket.pending.size() >= CHUNK) {
            flush(bucket);
        }
    }

    /** Hands over every group, in an order that depends on the keys' hashes alone, and gives up the disk space. */
    <G extends Group> void drain(Supplier<G> fresh, Consumer<G> whole) {
        for (Bucket bucket : buckets) {
            flush(bucket);
            SortedMap<Fingerprint, G> groups = new TreeMap<>(ORDER);
            for (Chunk chunk : bucket.written) {
                for (ByteBuffer rows = ByteBuffer.wrap(spool.read(chunk.start(), chunk.end())); rows.hasRemaining(); ) {
                    G group = groups.computeIfAbsent(
                            new Fingerprint(rows.getLong(), rows.getLong()), unused -> fresh.get());
                    int length = rows.getInt();
                    byte[] json = new byte[length];
                    rows.get(json);
                    group.add(parse(json), length);
                }
            }
            groups.values().forEach(whole);
        }
        close();
    }

    private void flush(Bucket bucket) {
        long start = spool.size();
        spool.append(bucket.pending.toByteArray());
        bucket.written.add(new Chunk(start, spool.size()));
        bucket.pending = new ByteArrayOutputStream();
    }

    private static Value parse(byte[] json) {
        try {
            return Json.parseRecord(json, 0, json.length);
        } catch (Json.MalformedException e) {
            throw new IllegalStateException("a temporary file was changed", e);
        }
    }

    @Override
    public void close() {
        spool.close();
    }
}
