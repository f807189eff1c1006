package io.trialgate.grader.deterministic;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

/** What was retrieved reaches a minimum of recall, precision, reciprocal rank, average precision or nDCG. */
final class RankingGrader implements BuiltInGrader {
    private static final Pointer RETRIEVED = Pointer.parse("/retrieved");
    private static final int EXACT_DECIMALS = 12;

    private final RankingMeasure measure;
    private final OptionalInt cutOff;
    private final BigDecimal min;
    private final RankingIds ids;
    private final boolean gradesRetrieved;

    RankingGrader(Options options) {
        cutOff = options.integer("k", 1, 1_000_000).map(OptionalInt::of).orElse(OptionalInt.empty());
        ids = new RankingIds(options.text("item_key", ""), options.text("separator", ""));
        gradesRetrieved = options.description().get("actual").isMissing();
        measure = options.required(
                "measure",
                key -> options.parsed(key, word -> Words.requireConstant(RankingMeasure.class, "measure", word)));
        options.describe("measure", Value.of(Words.of(measure)));
        min = options.required("min", options::rate);
    }

    @Override
    public Grade grade(TrialView trial) throws Failure {
        Map<String, Integer> grades = ids.grades(trial.expected());
        if (gradesRetrieved && trial.at(RETRIEVED).isAbsent()) {
            throw Failure.grader(
                    "the target reported nothing at /retrieved; a search that found nothing is an empty list");
        }
        List<Value> results = ids.results(trial.actual());
        int[] gains = new int[Math.min(results.size(), cutOff.orElse(results.size()))];
        Map<String, Integer> unfound = new LinkedHashMap<>(Maps.filterValues(grades, grade -> grade > 0));
        int[] ideal = unfound.values().stream()
                .sorted(Comparator.reverseOrder())
                .mapToInt(Integer::intValue)
                .toArray();
        for (int i = 0; i < gains.length; i++) {
            // A repeat, such as a second chunk of one document, takes up a place and earns nothing.
            gains[i] = requireNonNullElse(unfound.remove(ids.idOf(results.get(i), i + 1, grades.keySet())), 0);
        }
        double score = measure.score(gains, ideal, cutOff);
        Ratio exact = Ratio.rounded(score, EXACT_DECIMALS);
        if (exact.reaches(min)) {
            return Grade.pass(score);
        }
        String name = Words.of(measure) + (cutOff.isPresent() ? "@" + cutOff.getAsInt() : "");
        return Grade.fail(score, exact.shortOf(name, min) + "; " + describe(gains, unfound.keySet()));
    }

    private static String describe(int[] gains, Set<String> missing) {
        List<Integer> ranks = IntStream.rangeClosed(1, gains.length)
                .filter(rank -> gains[rank - 1] > 0)
                .boxed()
                .toList();
        String found = ranks.size() + " of " + Words.count(gains.length, "result") + " relevant"
                + (ranks.isEmpty() ? "" : ", at rank " + Reasons.some(ranks, String::valueOf));
        return (gains.length == 0 ? "nothing was retrieved" : found)
                + (missing.isEmpty() ? "" : "; missing " + Reasons.some(missing, Words::quote));
    }
}
