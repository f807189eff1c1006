package io.trialgate.pages;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.results.Standing;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.ComparisonView;
import io.trialgate.ports.RunView;
import io.trialgate.support.page.Passage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * One of the runs of a comparison.
 *
 * @param number from 1; it stands for the variant where its label would not fit
 */
public record Variant(int number, Standing standing, RunView run) {
    /** Enough to recognise a value. A whole prompt is not shown, since it may quote cases. */
    private static final int MAX_SETTING_LENGTH = 80;

    public static List<Variant> of(ComparisonView comparison) {
        List<Standing> standings = comparison.leaderboard().standings();
        List<RunView> runs = comparison.runs();
        return IntStream.range(0, runs.size())
                .mapToObj(i -> new Variant(i + 1, standings.get(i), runs.get(i)))
                .toList();
    }

    /** With the leaders first. */
    public static List<Variant> ranked(List<Variant> variants) {
        return variants.stream()
                .sorted(Comparator.comparing(Variant::standing, Standing.BY_RANK))
                .toList();
    }

    /** The names of the variants' evals, of which there is usually one. */
    public static String evals(List<Variant> variants) {
        return variants.stream()
                .map(each -> each.run.manifest().eval())
                .distinct()
                .collect(joining(", "));
    }

    /** What the comparison left out, and which runs are incomplete. What holds for several runs is said once. */
    public static List<String> caveats(ComparisonView comparison, List<Variant> variants) {
        Map<String, List<Variant>> whose = new LinkedHashMap<>();
        variants.forEach(variant -> RunSummary.caveats(variant.run)
                .forEach(caveat -> whose.computeIfAbsent(caveat, first -> new ArrayList<>())
                        .add(variant)));
        List<String> caveats = new ArrayList<>();
        comparison.leaderboard().notes().forEach(note -> caveats.add("Note: " + note + "."));
        whose.forEach((caveat, some) -> caveats.add(Passage.capitalised(named(some)) + ". " + caveat));
        return caveats;
    }

    /** Such as "variants 2, 5". */
    static String named(List<Variant> variants) {
        return (variants.size() == 1 ? "variant " : "variants ")
                + variants.stream().map(each -> String.valueOf(each.number)).collect(joining(", "));
    }

    /** True if a column has a cell for some variant. */
    static boolean anyHas(List<Variant> variants, Function<Standing, String> cell) {
        return variants.stream().anyMatch(each -> !cell.apply(each.standing).isEmpty());
    }

    public String label() {
        return standing.label();
    }

    String tone() {
        return switch (standing.place()) {
            case LEADER -> "pass leader";
            case UNDECIDED -> "open leader";
            case CRITICAL_FAILURE -> "fail";
            case BEHIND, NOT_COMPARED -> "behind";
        };
    }

    /** Its run, its settings and its gate's decision. */
    List<Passage> facts() {
        List<Passage> facts = new ArrayList<>(List.of(new Passage("Run", run.id(), "data")));
        facts.add(new Passage("Decision", RunSummary.line(run), "prose"));
        run.details()
                .settings()
                .forEach((path, value) -> facts.add(
                        new Passage("Set", path + "=" + Words.shorten(value.text(), MAX_SETTING_LENGTH), "data")));
        run.details().model().ifPresent(model -> facts.add(new Passage("Model", model, "prose")));
        if (!run.modelRevisions().isEmpty()) {
            facts.add(new Passage("Answered by", String.join(", ", run.modelRevisions()), "prose"));
        }
        run.details().branch().ifPresent(branch -> facts.add(new Passage("Branch", branch, "prose")));
        run.details().commit().ifPresent(commit -> facts.add(new Passage("Commit", commit, "data")));
        return facts;
    }
}
