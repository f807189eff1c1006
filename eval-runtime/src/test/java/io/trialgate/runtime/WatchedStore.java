package io.trialgate.runtime;

import io.trialgate.ports.Store;
import io.trialgate.store.MemoryStore;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.stream.Stream;

/** A store that tells a test of each read and write. */
final class WatchedStore implements Store {
    final Store blobs;
    volatile Runnable afterWrite = () -> {};
    volatile Runnable afterRead = () -> {};

    WatchedStore() {
        this(new MemoryStore());
    }

    WatchedStore(Store blobs) {
        this.blobs = blobs;
    }

    @Override
    public boolean put(String name, byte[] content) {
        return then(blobs.put(name, content), afterWrite);
    }

    @Override
    public Optional<byte[]> get(String name) {
        return then(blobs.get(name), afterRead);
    }

    @Override
    public List<String> list(String folder) {
        return then(blobs.list(folder), afterRead);
    }

    @Override
    public void delete(String name) {
        blobs.delete(name);
        afterWrite.run();
    }

    @Override
    public Optional<Lock> tryLock(String name) {
        return blobs.tryLock(name);
    }

    private static <T> T then(T result, Runnable action) {
        action.run();
        return result;
    }

    static Store copy(Store from) {
        Store to = new MemoryStore();
        names(from, "").forEach(name -> to.put(name, from.get(name).orElseThrow()));
        return to;
    }

    static Stream<String> names(Store in, String folder) {
        return in.list(folder).stream()
                .map(name -> folder.isEmpty() ? name : folder + "/" + name)
                .flatMap(name -> in.get(name).isPresent() ? Stream.of(name) : names(in, name));
    }
}
