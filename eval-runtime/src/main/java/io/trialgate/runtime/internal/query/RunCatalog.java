package io.trialgate.runtime.internal.query;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.collect.Lists;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Knows which eval each run of a store is of. A run's record never changes, so it is read once. Thread-safe. */
public final class RunCatalog {
    private record Heading(String eval, boolean isTry) {}

    /**
     * The ids of a store's runs, newest first, without tries.
     *
     * @param unreadable those whose eval is not known, since their record is damaged
     */
    public record Listing(Map<String, List<String>> byEval, List<String> unreadable) {}

    private final RunStore runStore;
    private final Interner<Heading> distinct = Interners.newWeakInterner();
    private Map<String, Heading> headings = Map.of();

    public RunCatalog(RunStore runStore) {
        this.runStore = runStore;
    }

    /** The evals come in the order of their newest runs. */
    public synchronized Listing list() {
        Listing listing = new Listing(new LinkedHashMap<>(), new ArrayList<>());
        Map<String, Heading> current = new HashMap<>();
        for (String id : Lists.reverse(runStore.ids())) {
            try {
                Optional.ofNullable(headings.get(id)).or(() -> read(id)).ifPresent(heading -> {
                    current.put(id, heading);
                    if (!heading.isTry) {
                        listing.byEval
                                .computeIfAbsent(heading.eval, unused -> new ArrayList<>())
                                .add(id);
                    }
                });
            } catch (InvalidInputException damage) {
                listing.unreadable.add(id);
            }
        }
        headings = current;
        return listing;
    }

    private Optional<Heading> read(String id) {
        return runStore.open(id)
                .map(StoredRun::record)
                .map(record -> distinct.intern(new Heading(record.manifest().eval(), record.isTry())));
    }
}
