package io.trialgate.support.bulk;

import com.google.common.hash.Hashing;

/** The line on which each id was first seen, at 12 bytes an id: ids are known only by a 64-bit hash. */
public final class SeenIds {
    public static final int NEW = -1;

    private long[] hashes = new long[64];
    private int[] lines = new int[64];
    private int size;

    /** Never 0, which marks a free slot. */
    public static long hash(String id) {
        return Hashing.murmur3_128().hashUnencodedChars(id).asLong() | 1;
    }

    /** Returns the earlier line of this id, or {@link #NEW}. */
    public int add(long hash, int line) {
        int slot = slotOf(hash);
        if (hashes[slot] == hash) {
            return lines[slot];
        }
        hashes[slot] = hash;
        lines[slot] = line;
        if (++size > hashes.length / 4 * 3) {
            grow();
        }
        return NEW;
    }

    /** What was added with this id, or {@link #NEW}. */
    public int find(long hash) {
        int slot = slotOf(hash);
        return hashes[slot] == hash ? lines[slot] : NEW;
    }

    private int slotOf(long hash) {
        int slot = (int) (hash >>> 32) & (hashes.length - 1);
        while (hashes[slot] != 0 && hashes[slot] != hash) {
            slot = (slot + 1) & (hashes.length - 1);
        }
        return slot;
    }

    private void grow() {
        long[] oldHashes = hashes;
        int[] oldLines = lines;
        hashes = new long[2 * oldHashes.length];
        lines = new int[hashes.length];
        for (int i = 0; i < oldHashes.length; i++) {
            if (oldHashes[i] != 0) {
                int slot = slotOf(oldHashes[i]);
                hashes[slot] = oldHashes[i];
                lines[slot] = oldLines[i];
            }
        }
    }
}
