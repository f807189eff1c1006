package io.trialgate.runtime.internal.query;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.trialgate.domain.Status;
import io.trialgate.domain.value.LongIntMap;
import io.trialgate.runtime.ListedTrial;
import io.trialgate.runtime.Page;
import io.trialgate.runtime.TrialMatches;
import io.trialgate.support.bulk.ReadAhead;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One pass over a run's index, which counts the trials that meet some conditions and picks a page of them. For one thread. */
public final class TrialListing {
    private final OpenRun run;
    private final RegressedCases regressedCases;
    private final TrialConditions wanted;
    private final Page<ListedTrial> page;
    private final long caseKey;
    private final Map<Status, long[]> statuses = new EnumMap<>(Status.class);

    /** The places of the page's trials in their batches, and whether each regressed. */
    private final Map<BatchIndex, TreeMap<Integer, Boolean>> picked = new LinkedHashMap<>();

    private long total;
    private long critical;
    private long regressed;
    private long unsearched;

    public TrialListing(OpenRun run, RegressedCases regressedCases, TrialConditions wanted, int number, int size) {
        this.run = run;
        this.regressedCases = regressedCases;
        this.wanted = wanted;
        this.page = new Page<>(List.of(), number, size, 0);
        this.caseKey = LongIntMap.keyOf(Objects.requireNonNullElse(wanted.caseId(), ""));
    }

    public TrialMatches list(TextSearch search) {
        List<BatchIndex> batches = run.batches().stream()
                .filter(batch -> wanted.suite() == null || batch.suite.name().equals(wanted.suite()))
                .filter(batch -> IntStream.range(0, batch.cases()).anyMatch(place -> isWantedCase(batch, place)))
                .toList();
        if (wanted.text().isEmpty()) {
            batches.forEach(batch -> scan(batch, trial -> true));
        } else {
            Map<BatchIndex, BitSet> hits = search.step(run, wanted.text(), withWholeIdFirst(batches));
            for (BatchIndex batch : batches) {
                BitSet found = hits.get(batch);
                if (found == null) {
                    unsearched += batch.trials();
                } else {
                    scan(batch, found::get);
                }
            }
        }
        Map<Status, Long> counts = new EnumMap<>(Status.class);
        statuses.forEach((status, count) -> counts.put(status, count[0]));
        return new TrialMatches(
                new Page<>(readPicked(), page.number(), page.size(), total),
                counts,
                critical,
                regressed,
                regressedCases.unmarked(),
                unsearched);
    }

    /** Puts first the batches with a case whose id is the phrase, so that the first step finds it in a run of any size. */
    private List<BatchIndex> withWholeIdFirst(List<BatchIndex> batches) {
        return Stream.concat(run.withId(wanted.text()).map(IndexedCase::batch), batches.stream())
                .distinct()
                .toList();
    }

    private boolean isWantedCase(BatchIndex batch, int place) {
        return (wanted.caseId() == null || batch.id(place) == caseKey)
                && (wanted.tag() == null || batch.tags(place).contains(wanted.tag()));
    }

    private void scan(BatchIndex batch, IntPredicate hasText) {
        BitSet regressedPlaces = regressedCases.in(batch);
        for (int place = 0; place < batch.cases(); place++) {
            if (isWantedCase(batch, place)) {
                for (int trial = batch.firstTrial(place); trial < batch.firstTrial(place + 1); trial++) {
                    if (hasText.test(trial)) {
                        count(batch, trial, regressedPlaces.get(place));
                    }
                }
            }
        }
    }

    private void count(BatchIndex batch, int trial, boolean isRegressed) {
        Status status = batch.status(trial);
        boolean isCritical = batch.isCriticalFailure(trial);
        statuses.computeIfAbsent(status, unused -> new long[1])[0]++;
        critical += isCritical ? 1 : 0;
        regressed += isRegressed ? 1 : 0;
        if (wanted.statuses().test(status)
                && (isCritical || !wanted.critical())
                && (isRegressed || !wanted.regressed())) {
            if (total >= page.offset() && total < page.offset() + page.size()) {
                picked.computeIfAbsent(batch, unused -> new TreeMap<>()).put(trial, isRegressed);
            }
            total++;
        }
    }

    private List<ListedTrial> readPicked() {
        return Lists.newArrayList(Iterables.concat(ReadAhead.of(
                picked.entrySet(),
                batch -> Streams.zip(
                                run.read(batch.getKey(), batch.getValue()::containsKey).stream(),
                                batch.getValue().values().stream(),
                                ListedTrial::new)
                        .toList())));
    }
}
