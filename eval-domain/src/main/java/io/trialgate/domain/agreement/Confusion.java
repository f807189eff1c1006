package io.trialgate.domain.agreement;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * People's labels against the judge's verdicts.
 *
 * @param counts by label, then by verdict; what is absent is 0
 */
public record Confusion(Map<Answer, Map<Answer, Long>> counts) {
    public Confusion {
        Map<Answer, Map<Answer, Long>> copy = new EnumMap<>(Answer.class);
        counts.forEach((label, row) -> row.forEach((verdict, count) -> {
            checkArgument(count >= 0, "a count cannot be negative");
            if (count > 0) {
                copy.computeIfAbsent(label, absent -> new EnumMap<>(Answer.class))
                        .put(verdict, count);
            }
        }));
        checkArgument(!copy.isEmpty(), "there are no items");
        checkArgument(
                copy.keySet().stream().map(Answer::isOfPair).distinct().count() == 1,
                "pairs and single outputs cannot be mixed");
        copy.replaceAll((label, row) -> Collections.unmodifiableMap(row));
        counts = Collections.unmodifiableMap(copy);
    }

    static Confusion of(List<Judgement> items) {
        return new Confusion(items.stream()
                .collect(Collectors.groupingBy(
                        Judgement::label, Collectors.groupingBy(Judgement::verdict, Collectors.counting()))));
    }

    public boolean isOfPairs() {
        return counts.keySet().iterator().next().isOfPair();
    }

    /** The rows to show: both kinds of label, and a tie if anyone gave one. */
    public List<Answer> labels() {
        if (!isOfPairs()) {
            return List.of(Answer.PASS, Answer.FAIL);
        }
        return labelled(Answer.TIE) + judged(Answer.TIE) == 0
                ? List.of(Answer.OUTPUT_1, Answer.OUTPUT_2)
                : List.of(Answer.OUTPUT_1, Answer.OUTPUT_2, Answer.TIE);
    }

    /** The columns to show: the labels, and unreadable if any verdict was. */
    public List<Answer> verdicts() {
        return judged(Answer.UNREADABLE) == 0
                ? labels()
                : Stream.concat(labels().stream(), Stream.of(Answer.UNREADABLE)).toList();
    }

    public long count(Answer label, Answer verdict) {
        return counts.getOrDefault(label, Map.of()).getOrDefault(verdict, 0L);
    }

    public long labelled(Answer label) {
        return counts.getOrDefault(label, Map.of()).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    long judged(Answer verdict) {
        return counts.keySet().stream()
                .mapToLong(label -> count(label, verdict))
                .sum();
    }

    public long items() {
        return counts.keySet().stream().mapToLong(this::labelled).sum();
    }

    /** How the judge did on the items with this label. */
    Share recall(Answer label) {
        long right = count(label, label);
        long unknown = count(label, Answer.UNREADABLE);
        return new Share(right, labelled(label) - right - unknown, unknown);
    }

    /** The readable verdicts alone, in the order of {@link #labels}. */
    double[][] readable() {
        List<Answer> labels = labels();
        return labels.stream()
                .map(label -> labels.stream()
                        .mapToDouble(verdict -> count(label, verdict))
                        .toArray())
                .toArray(double[][]::new);
    }

    /** The table with every unreadable verdict taken as right, or as the mistake that chance explains best. */
    double[][] resolved(boolean right) {
        List<Answer> labels = labels();
        double[][] table = readable();
        for (int row = 0; row < table.length; row++) {
            Answer label = labels.get(row);
            Answer taken = right
                    ? label
                    : labels.stream()
                            .filter(other -> other != label)
                            .max(Comparator.comparingLong(this::labelled))
                            .orElseThrow();
            table[row][labels.indexOf(taken)] += count(label, Answer.UNREADABLE);
        }
        return table;
    }

    /** The table with unreadable as one more kind of verdict, which no label matches. */
    double[][] asGiven() {
        List<Answer> kinds = verdicts();
        return kinds.stream()
                .map(label -> kinds.stream()
                        .mapToDouble(verdict -> count(label, verdict))
                        .toArray())
                .toArray(double[][]::new);
    }
}
