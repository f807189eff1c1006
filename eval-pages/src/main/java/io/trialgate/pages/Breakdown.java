package io.trialgate.pages;

import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.results.Figures;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.value.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A suite's figures by grader and by tag. Where there are too many, those that did worst are kept. */
public record Breakdown(List<Part> parts, int leftOut) {
    public record Part(String kind, String name, Figures figures) {
        /** The tag of its cases; empty for a grader, which has all of the suite's. */
        String tag() {
            return kind.equals("tag") ? name : "";
        }
    }

    public static Breakdown of(SuiteResult suite, int most) {
        // A lone grader's figures would only repeat the suite's.
        Map<String, Figures> graders = suite.byGrader().size() > 1 ? suite.byGrader() : Map.of();
        List<Part> parts = Stream.concat(worst("grader", graders, most), worst("tag", suite.byTag(), most))
                .toList();
        return new Breakdown(parts, graders.size() + suite.byTag().size() - parts.size());
    }

    public Optional<String> omission() {
        return leftOut == 0
                ? Optional.empty()
                : Optional.of("Left out: " + Words.number(leftOut) + " more with pass rates at least as high.");
    }

    private static Stream<Part> worst(String kind, Map<String, Figures> figures, int most) {
        return figures.entrySet().stream()
                .map(entry -> new Part(kind, entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparingDouble(part ->
                        part.figures().metric("pass_rate").map(Estimate::value).orElse(0.0)))
                .limit(most);
    }
}
