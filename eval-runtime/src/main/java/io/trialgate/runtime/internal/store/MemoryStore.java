package io.trialgate.runtime.internal.store;

import io.trialgate.ports.Store;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** A store that lives as long as it is referenced. */
public final class MemoryStore implements Store {
    private final ConcurrentNavigableMap<String, byte[]> blobs = new ConcurrentSkipListMap<>();

    @Override
    public boolean put(String name, byte[] content) {
        return blobs.putIfAbsent(name, content) == null;
    }

    @Override
    public Optional<byte[]> get(String name) {
        return Optional.ofNullable(blobs.get(name));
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
        blobs.remove(name);
    }

    @Override
    public Optional<String> location() {
        return Optional.of("memory:");
    }
}
