package io.trialgate.runtime.internal.check;

import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.store.KnownCases;
import io.trialgate.store.StoredRun;
import java.nio.file.Path;
import java.util.List;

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
        boolean judges, List<Path> corpus, List<StoredRun> runs, KnownCases known, RunSettings running) {}
