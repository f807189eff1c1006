package io.trialgate.runtime.internal.check;

import com.google.common.collect.Maps;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.store.KnownCases;
import io.trialgate.store.StoredRun;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How one check is to go.
 *
 * @param judges whether graders that ask a model may be called
 * @param corpus files and folders in which holdout cases should not appear
 * @param runs those to learn from
 * @param known the cases whose text the store says to withhold
 * @param running the listener, the executor, and how many calls may be under way at once
 */
public record CheckSettings(
        boolean judges, List<Path> corpus, List<StoredRun> runs, KnownCases known, RunSettings running) {
    /** The optional parts whose findings can block a promotion. */
    public Set<String> extras() {
        return Maps.filterValues(Map.of("judges", judges, "corpus", !corpus.isEmpty()), Boolean.TRUE::equals)
                .keySet();
    }
}
