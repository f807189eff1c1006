package io.trialgate.store;

import com.google.common.util.concurrent.Uninterruptibles;
import io.trialgate.ports.Store;
import java.time.Duration;
import java.util.Optional;

/** Blocks until a store's lock is free, since {@link Store} has only {@code tryLock}. */
public final class Locks {
    private static final Duration BETWEEN_TRIES = Duration.ofMillis(50);

    private Locks() {}

    /** The lock that keeps a prune or a revocation from changing what a promotion is about to rest on. */
    public static Store.Lock ofReleases(RunStore runStore) {
        return await(runStore.store(), "pruning");
    }

    static Store.Lock await(Store store, String name) {
        Optional<Store.Lock> lock = store.tryLock(name);
        for (; lock.isEmpty(); lock = store.tryLock(name)) {
            Uninterruptibles.sleepUninterruptibly(BETWEEN_TRIES);
        }
        return lock.get();
    }
}
