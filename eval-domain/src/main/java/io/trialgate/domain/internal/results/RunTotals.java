package io.trialgate.domain.internal.results;

import io.trialgate.domain.CaseResult;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * All that has been added up of a run, and a way to read its cases again.
 *
 * @param pairing null if it has no baseline
 * @param cases gives every planned case with its suite, each time that it is called
 */
public record RunTotals(
        Tally tally, @Nullable Pairing pairing, Clusters clusters, Consumer<BiConsumer<String, CaseResult>> cases) {}
