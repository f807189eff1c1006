package io.trialgate.domain.internal.statistics;

import com.google.common.hash.Hashing;

/** A random order of a run's cases, which follows from a seed and their ids alone. */
public record RandomOrder(long seed) {
    /** A case's place in the order: any number from 0 up, each as likely as another. */
    public long rankOf(String suite, String id) {
        return Hashing.murmur3_128()
                        .newHasher()
                        .putLong(seed)
                        .putInt(suite.length())
                        .putUnencodedChars(suite)
                        .putUnencodedChars(id)
                        .hash()
                        .asLong()
                >>> 1;
    }
}
