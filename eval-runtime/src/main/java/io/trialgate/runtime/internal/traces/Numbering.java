package io.trialgate.runtime.internal.traces;

/** Numbers hashes in the order in which they are first seen. Millions fit, as there is no object for each. */
final class Numbering {
    private long[] hashes = new long[16];
    private int[] numbers = new int[16];
    private int size;

    /** From 1. */
    int of(long hash) {
        if (size > hashes.length / 4 * 3) {
            grow();
        }
        int slot = slot(hash);
        if (numbers[slot] == 0) {
            hashes[slot] = hash;
            numbers[slot] = ++size;
        }
        return numbers[slot];
    }

    int size() {
        return size;
    }

    private int slot(long hash) {
        int slot = Math.floorMod(hash, hashes.length);
        while (numbers[slot] != 0 && hashes[slot] != hash) {
            slot = (slot + 1) % hashes.length;
        }
        return slot;
    }

    private void grow() {
        long[] oldHashes = hashes;
        int[] oldNumbers = numbers;
        hashes = new long[oldHashes.length / 2 * 3];
        numbers = new int[hashes.length];
        for (int i = 0; i < oldHashes.length; i++) {
            if (oldNumbers[i] != 0) {
                int slot = slot(oldHashes[i]);
                hashes[slot] = oldHashes[i];
                numbers[slot] = oldNumbers[i];
            }
        }
    }
}
