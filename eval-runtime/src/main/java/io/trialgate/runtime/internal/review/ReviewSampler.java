package io.trialgate.runtime.internal.review;

import com.google.common.collect.MinMaxPriorityQueue;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.review.ReviewQuestion;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.store.ReviewLog;
import io.trialgate.store.StoredRun;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Which of a run's grades a reviewer is given.
 *
 * @param sample how many of each judge's grades; 0 for the pending ones instead
 * @param grader null for all
 */
public record ReviewSampler(
        String reviewer,
        boolean adjudicates,
        int sample,
        long seed,
        @Nullable String grader,
        boolean restricted,
        boolean holdout) {
    /**
     * The chosen items.
     *
     * @param items shuffled, with those that nobody has labelled first
     * @param withheld how many were left out, by why their text is not shown
     */
    public record Result(List<ItemRef> items, Map<TrialRecord.Disclosure, Long> withheld) {}

    private record Ranked(ItemRef item, long rank) {}

    public Result select(StoredRun run, ReviewLog log) {
        check(run);
        Map<TrialRecord.Disclosure, Long> withheld = new EnumMap<>(TrialRecord.Disclosure.class);
        Map<String, Queue<Ranked>> byGrader = new HashMap<>();
        LongAdder ownDisputes = new LongAdder();
        ItemRef.scan(run, item -> {
            if (!wants(item.question(), log)) {
                return;
            } else if (adjudicates && log.labelsOf(item.question()).hasParty(reviewer)) {
                ownDisputes.increment();
                return;
            }
            TrialRecord.Disclosure disclosure =
                    run.isPurged(item.question().suite(), item.question().caseId())
                            ? TrialRecord.Disclosure.PURGED
                            : disclosure(item);
            if (disclosure == TrialRecord.Disclosure.SHOWN) {
                byGrader.computeIfAbsent(item.question().grader(), unused -> newQueue())
                        .add(new Ranked(item, rank(item, Value.of(seed))));
            } else {
                withheld.merge(disclosure, 1L, Long::sum);
            }
        });
        if (ownDisputes.sum() > 0 && byGrader.isEmpty() && withheld.isEmpty()) {
            throw new InvalidInputException(
                    reviewer + " is a party to every dispute that is left; someone else must adjudicate");
        }
        // Each reviewer has an order of their own, so that those who work at once begin on different trials.
        List<ItemRef> items = byGrader.values().stream()
                .flatMap(Queue::stream)
                .map(ranked -> new Ranked(ranked.item, rank(ranked.item, Value.of(reviewer))))
                .sorted(Comparator.comparing((Ranked ranked) ->
                                !log.labelsOf(ranked.item.question()).labels().isEmpty())
                        .thenComparingLong(Ranked::rank))
                .map(Ranked::item)
                .toList();
        return new Result(items, Collections.unmodifiableMap(withheld));
    }

    private TrialRecord.Disclosure disclosure(ItemRef item) {
        SuiteKind kind = item.suite().plan().kind();
        if (!item.suite().keepsText()) {
            return TrialRecord.Disclosure.NOT_KEPT;
        }
        // A review that asks for holdouts sees those that are suites, whose exposure it records.
        return TrialRecord.Disclosure.of(
                kind == SuiteKind.HOLDOUT && holdout ? SuiteKind.REGRESSION : kind, true, item.label(), restricted);
    }

    private boolean wants(ReviewQuestion question, ReviewLog log) {
        return (grader == null || grader.equals(question.grader()))
                && (adjudicates ? log.labelsOf(question).isDisputed() : question.pending() == (sample == 0));
    }

    /** Keeps the lowest ranks, so a larger sample with the same seed holds the smaller one. */
    private Queue<Ranked> newQueue() {
        return sample == 0
                ? new ArrayDeque<>()
                : MinMaxPriorityQueue.orderedBy(Comparator.comparingLong(Ranked::rank))
                        .maximumSize(sample)
                        .create();
    }

    private static long rank(ItemRef item, Value salt) {
        return Fingerprint.of(Value.list(List.of(Value.of(item.key().toString()), salt)))
                .high();
    }

    private void check(StoredRun run) {
        if (sample > 0 && adjudicates) {
            throw new InvalidInputException("an adjudication takes every disagreement, so it draws no sample");
        }
        Set<String> known = new TreeSet<>();
        if (sample > 0) {
            run.record().suites().forEach(suite -> suite.judges().forEach(judge -> known.add(judge.grader())));
            if (known.isEmpty()) {
                throw new InvalidInputException("a sample is for measuring a judge, and this run has none");
            }
        } else if (grader != null) {
            ItemRef.scan(run, item -> known.add(item.question().grader()));
        }
        if (grader != null && !known.contains(grader)) {
            throw new InvalidInputException(Words.unknown(sample > 0 ? "judge" : "grader to review", grader, known));
        }
    }
}
