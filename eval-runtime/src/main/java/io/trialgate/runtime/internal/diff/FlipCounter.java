package io.trialgate.runtime.internal.diff;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.runtime.Diff;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts how the verdicts of one suite's trials moved between two runs, as wholes and by grader. */
final class FlipCounter {
    private enum Verdict {
        PASS,
        FAIL,
        UNRESOLVED
    }

    private final int limit;
    private final Predicate<Status> leftOutBefore;
    private final Predicate<Status> leftOutAfter;
    private final Count overall = new Count();
    private final Map<String, Count> graders = new LinkedHashMap<>();
    private final List<Diff.Flip> failures = new ArrayList<>();
    private final List<Diff.Flip> others = new ArrayList<>();

    /** A trial that either run left out is not compared. */
    FlipCounter(int limit, Predicate<Status> leftOutBefore, Predicate<Status> leftOutAfter) {
        this.leftOutBefore = leftOutBefore;
        this.leftOutAfter = leftOutAfter;
        this.limit = limit;
    }

    void add(String id, List<Trial> before, List<Trial> after) {
        for (int i = 0; i < Math.min(before.size(), after.size()); i++) {
            Status from = before.get(i).status();
            Status to = after.get(i).status();
            if (leftOutBefore.test(from) || leftOutAfter.test(to)) {
                continue;
            }
            Map<String, Verdict> was = verdicts(before.get(i));
            Map<String, Verdict> is = verdicts(after.get(i));
            List<String> moved = new ArrayList<>();
            for (String grader : Sets.union(is.keySet(), was.keySet())) {
                graders.computeIfAbsent(grader, unused -> new Count()).add(was.get(grader), is.get(grader));
                if (was.getOrDefault(grader, Verdict.PASS) != is.getOrDefault(grader, Verdict.PASS)) {
                    moved.add(grader);
                }
            }

            overall.add(verdict(from), verdict(to));
            List<Diff.Flip> list = to.isFailure() ? failures : others;
            if (verdict(from) != verdict(to) && list.size() < limit) {
                list.add(new Diff.Flip(id, i + 1, from, to, moved));
            }
        }
    }

    Diff.Verdicts overall() {
        return overall.toVerdicts();
    }

    Map<String, Diff.Verdicts> byGrader() {
        return new LinkedHashMap<>(Maps.transformValues(graders, Count::toVerdicts));
    }

    List<Diff.Flip> first() {
        return Stream.concat(failures.stream(), others.stream()).limit(limit).toList();
    }

    private static Verdict verdict(Status status) {
        return status.isUnresolved() ? Verdict.UNRESOLVED : status.isFailure() ? Verdict.FAIL : Verdict.PASS;
    }

    private static Map<String, Verdict> verdicts(Trial trial) {
        Map<String, Verdict> verdicts = new LinkedHashMap<>();
        trial.grades()
                .forEach(each -> verdicts.put(
                        each.grader(),
                        !each.grade().isResolved()
                                ? Verdict.UNRESOLVED
                                : each.grade().passed() ? Verdict.PASS : Verdict.FAIL));
        return verdicts;
    }

    private static final class Count {
        private final Map<Verdict, Long> flips = new EnumMap<>(Verdict.class);
        private long trials;
        private @Nullable Long passedBefore;
        private @Nullable Long passedAfter;

        /** A verdict is null if that run lacks the grader. */
        void add(@Nullable Verdict before, @Nullable Verdict after) {
            trials++;
            passedBefore = plus(passedBefore, before);
            passedAfter = plus(passedAfter, after);
            if (before != null && after != null && before != after) {
                flips.merge(after, 1L, Long::sum);
            }
        }

        Diff.Verdicts toVerdicts() {
            return new Diff.Verdicts(
                    trials,
                    passedBefore,
                    passedAfter,
                    flips.getOrDefault(Verdict.FAIL, 0L),
                    flips.getOrDefault(Verdict.PASS, 0L),
                    flips.getOrDefault(Verdict.UNRESOLVED, 0L));
        }

        private static @Nullable Long plus(@Nullable Long passed, @Nullable Verdict verdict) {
            if (verdict == null) {
                return passed;
            }
            return requireNonNullElse(passed, 0L) + (verdict == Verdict.PASS ? 1 : 0);
        }
    }
}
