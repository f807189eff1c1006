package io.trialgate.runtime.internal.query;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.Striped;
import io.trialgate.store.RunRecord;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;

/** Keeps what was read of the runs that were used last, and reads it again once a run has changed. Thread-safe. */
public final class RunCache<T> {
    private record Held<T>(String version, int weight, T value) {}

    private final RunStore runStore;
    private final ToIntFunction<RunRecord> weigher;
    private final BiFunction<StoredRun, Optional<T>, T> reader;
    private final int capacity;
    private final Cache<String, Held<T>> held;
    private final Striped<Lock> locks = Striped.lock(64);

    /** The reader is also given what it made of the run before it changed. Any two runs fit, however heavy they are. */
    public RunCache(
            RunStore runStore,
            int capacity,
            ToIntFunction<RunRecord> weigher,
            BiFunction<StoredRun, Optional<T>, T> reader) {
        this.runStore = runStore;
        this.capacity = capacity;
        this.weigher = weigher;
        this.reader = reader;
        this.held = CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumWeight(capacity)
                .<String, Held<T>>weigher((id, each) -> each.weight)
                .build();
    }

    /** Empty if there is no such run. Of several threads that ask for one run, only the first reads it. */
    public Optional<T> get(String id) {
        if (!RunStore.isName(id)) {
            return Optional.empty();
        }
        Lock lock = locks.get(id);
        lock.lock();
        try {
            // Taken before the run is read, so that a change in between is noticed next time.
            String version = runStore.version(id);
            Optional<Held<T>> known = Optional.ofNullable(held.getIfPresent(id));
            return known.filter(each -> each.version.equals(version))
                    .map(Held::value)
                    .or(() -> runStore.open(id).map(run -> read(run, version, known.map(Held::value))));
        } finally {
            lock.unlock();
        }
    }

    private T read(StoredRun run, String version, Optional<T> earlier) {
        T value = reader.apply(run, earlier);
        held.put(
                run.record().id(),
                new Held<>(version, Math.min(weigher.applyAsInt(run.record()), capacity / 2), value));
        return value;
    }
}
