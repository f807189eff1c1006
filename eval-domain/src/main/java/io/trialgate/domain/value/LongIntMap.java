package io.trialgate.domain.value;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.hash.Hashing;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A hash table from {@code long} keys to values of 0 or more. An entry takes 16 to 32 bytes, where a {@code HashMap}
 * takes 80, so millions fit a small heap. Many threads may read it once no thread changes it.
 */
public final class LongIntMap {
    /** Returned for a key that has no value. */
    public static final int ABSENT = -1;

    private long[] keys;
    /** Each value plus one, so that 0 marks a free slot. */
    private int[] values;

    private int size;

    public LongIntMap() {
        this(1);
    }

    public LongIntMap(int expectedSize) {
        keys = new long[Integer.highestOneBit(expectedSize + expectedSize / 3 + 1) * 2];
        values = new int[keys.length];
    }

    /** A 64-bit hash to use as a text's key. Among a million texts, two share one with a chance of 1 in 37 million. */
    public static long keyOf(String text) {
        return Hashing.murmur3_128().hashUnencodedChars(text).asLong();
    }

    public int size() {
        return size;
    }

    public int get(long key) {
        return values[slotOf(key)] - 1;
    }

    /** Returns the key's previous value, or {@link #ABSENT}. */
    public int put(long key, int value) {
        checkArgument(value >= 0, "a value cannot be negative");
        int slot = slotOf(key);
        int previous = values[slot] - 1;
        keys[slot] = key;
        values[slot] = value + 1;
        if (previous == ABSENT && ++size > keys.length * 3L / 4) {
            grow();
        }
        return previous;
    }

    /** Returns the value that the key keeps, or {@link #ABSENT} if it was given the new one. */
    public int putIfAbsent(long key, int value) {
        int previous = get(key);
        return previous == ABSENT ? put(key, value) : previous;
    }

    /** Returns the key's value. A new key is given the next number, so keys are numbered from 0 as they first come. */
    public int number(long key) {
        int previous = putIfAbsent(key, size);
        return previous == ABSENT ? size - 1 : previous;
    }

    public LongStream sortedKeys() {
        return IntStream.range(0, keys.length)
                .filter(slot -> values[slot] != 0)
                .mapToLong(slot -> keys[slot])
                .sorted();
    }

    /** The slot that holds the key, or else the free one where it belongs: Fibonacci hashing with linear probing. */
    private int slotOf(long key) {
        int mask = keys.length - 1;
        int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(mask));
        while (values[slot] != 0 && keys[slot] != key) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void grow() {
        long[] oldKeys = keys;
        int[] oldValues = values;
        keys = new long[2 * oldKeys.length];
        values = new int[keys.length];
        for (int old = 0; old < oldKeys.length; old++) {
            if (oldValues[old] != 0) {
                int slot = slotOf(oldKeys[old]);
                keys[slot] = oldKeys[old];
                values[slot] = oldValues[old];
            }
        }
    }
}
