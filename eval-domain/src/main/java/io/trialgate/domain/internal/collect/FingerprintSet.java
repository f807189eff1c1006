package io.trialgate.domain.internal.collect;

import com.google.common.primitives.Longs;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Sha256;
import java.nio.ByteBuffer;
import java.security.MessageDigest;

/** The digest of many things, in whatever order they come: SHA-256 over their sorted fingerprints. Not thread-safe. */
public final class FingerprintSet {
    private long[] halves = new long[16];
    private int size;

    public void add(Fingerprint member) {
        reserve(1);
        halves[2 * size] = member.high();
        halves[2 * size + 1] = member.low();
        size++;
    }

    public void addAll(FingerprintSet other) {
        reserve(other.size);
        System.arraycopy(other.halves, 0, halves, 2 * size, 2 * other.size);
        size += other.size;
    }

    public int size() {
        return size;
    }

    public String digest() {
        MessageDigest digest = Sha256.start();
        ByteBuffer member = ByteBuffer.allocate(2 * Long.BYTES);
        for (int index : order()) {
            digest.update(member.clear()
                    .putLong(halves[2 * index])
                    .putLong(halves[2 * index + 1])
                    .array());
        }
        return Sha256.finish(digest);
    }

    /** Hashes are spread evenly, so a counting sort on their top bits leaves next to nothing for an insertion sort. */
    private int[] order() {
        int bits = Math.max(1, Integer.SIZE - 1 - Integer.numberOfLeadingZeros(size));
        int[] starts = new int[(1 << bits) + 1];
        for (int i = 0; i < size; i++) {
            starts[bucket(i, bits) + 1]++;
        }
        for (int i = 1; i < starts.length; i++) {
            starts[i] += starts[i - 1];
        }
        int[] order = new int[size];
        for (int i = 0; i < size; i++) {
            order[starts[bucket(i, bits)]++] = i;
        }
        for (int i = 1; i < size; i++) {
            int moved = order[i];
            int place = i;
            for (; place > 0 && precedes(moved, order[place - 1]); place--) {
                order[place] = order[place - 1];
            }
            order[place] = moved;
        }
        return order;
    }

    private int bucket(int index, int bits) {
        return (int) (halves[2 * index] >>> (Long.SIZE - bits));
    }

    private boolean precedes(int a, int b) {
        int half = halves[2 * a] == halves[2 * b] ? 1 : 0;
        return Long.compareUnsigned(halves[2 * a + half], halves[2 * b + half]) < 0;
    }

    private void reserve(int more) {
        halves = Longs.ensureCapacity(halves, 2 * (size + more), size);
    }
}
