package io.trialgate.store;

import io.trialgate.domain.Manifest;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Store;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Remembers the content of each stated version of a suite in a small blob, so that no run need be read to compare it.
 */
public final class SuiteVersions {
    private final Store store;

    public SuiteVersions(RunStore runStore) {
        this.store = runStore.store();
    }

    /** A sentence for each suite whose content is not what its version first held. */
    public List<String> changes(Manifest manifest) {
        List<String> changes = new ArrayList<>();
        versioned(manifest).forEach((suite, about) -> {
            String name = name(manifest, suite, about);
            store.get(name)
                    .flatMap(bytes -> Records.read(name, bytes, first -> runWithOtherCases(first, about)))
                    .ifPresent(run -> changes.add("the cases of suite '" + suite + "' have changed since run " + run
                            + ", and its version is still "
                            + Words.quote(about.get("version").text())
                            + "; give it a new 'version'"));
        });
        return changes;
    }

    /** Remembers the versions that this run is the first to have. A try fixes none, since its cases are still being written. */
    public void add(RunRecord run) {
        if (run.isTry()) {
            return;
        }
        versioned(run.manifest()).forEach((suite, about) -> {
            String name = name(run.manifest(), suite, about);
            if (store.get(name).isEmpty()) {
                Value.Builder first = Records.start()
                        .put("eval", run.manifest().eval())
                        .put("suite", suite)
                        .put("version", about.get("version"))
                        .put("content", content(about))
                        .put("run", run.id());
                store.put(name, Records.bytes(first));
            }
        });
    }

    private static Optional<String> runWithOtherCases(Value first, Value about) {
        boolean same = Records.text(first, "content").equals(content(about));
        return same ? Optional.empty() : Optional.of(Records.text(first, "run"));
    }

    private static Map<String, Value> versioned(Manifest manifest) {
        Map<String, Value> suites =
                new LinkedHashMap<>(manifest.dataset().get("suites").fields());
        suites.values().removeIf(about -> about.get("version").isAbsent());
        return suites;
    }

    private static String content(Value about) {
        return Sha256.of(Value.object()
                .put("cases", about.get("cases"))
                .put("fixtures", about.get("fixtures"))
                .build());
    }

    private static String name(Manifest manifest, String suite, Value about) {
        return "versions/"
                + Sha256.of(Value.from(
                        List.of(manifest.eval(), suite, about.get("version").text()))) + ".json";
    }
}
