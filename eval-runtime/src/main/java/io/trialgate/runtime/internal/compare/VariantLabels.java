package io.trialgate.runtime.internal.compare;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import io.trialgate.domain.RunDetails;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Names variants by as few of their settings as tell them apart, looking inside those that are whole objects. */
public final class VariantLabels {
    public static final int MAX_LENGTH = 150;

    private static final int MAX_TEXT_LENGTH = 40;
    private static final int EXCERPT = 28;

    /** A single value within the settings, with what it is in each variant; missing where a variant lacks it. */
    private record Leaf(String name, List<Value> values) {
        String describe(int variant) {
            Value value = values.get(variant);
            if (!value.isText() || value.text().isBlank()) {
                return value.isMissing() ? "" : name + "=" + Words.shorten(value.toString(), EXCERPT);
            }
            String text = oneLine(value);
            return text.length() <= MAX_TEXT_LENGTH ? text : excerpt(text);
        }

        /** The text's start, or if another starts alike, the words where they part. */
        private String excerpt(String text) {
            int shared = values.stream()
                    .filter(other -> other.isText() && !oneLine(other).equals(text))
                    .mapToInt(
                            other -> Strings.commonPrefix(text, oneLine(other)).length())
                    .max()
                    .orElse(0);
            if (shared < EXCERPT) {
                return Words.shorten(text, EXCERPT);
            }
            int word = CharMatcher.anyOf(" /").lastIndexIn(text.substring(0, shared)) + 1;
            return "…" + Words.shorten(text.substring(shared - word < EXCERPT ? word : shared), EXCERPT);
        }
    }

    private VariantLabels() {}

    /** A label for each variant, and no two alike. The settings must be fit to be shown. */
    public static List<String> of(List<Map<String, Value>> settings) {
        return numberRepeats(unnumbered(settings, "default"));
    }

    private static List<String> unnumbered(List<Map<String, Value>> settings, String fallback) {
        Map<String, Leaf> leaves = new LinkedHashMap<>();
        for (int variant = 0; variant < settings.size(); variant++) {
            addLeaves("", "", Value.from(settings.get(variant)), variant, settings.size(), leaves);
        }
        List<Leaf> chosen = choose(List.copyOf(leaves.values()), settings.size());
        return IntStream.range(0, settings.size())
                .mapToObj(variant -> chosen.stream()
                        .map(leaf -> leaf.describe(variant))
                        .filter(part -> !part.isEmpty())
                        .collect(joining(", ")))
                .map(label -> label.isEmpty() ? fallback : Words.shorten(label, MAX_LENGTH - 10))
                .toList();
    }

    /** Each run's own label, or else one of what tells it from the others: its model, settings, branch or commit. */
    static List<String> ofRuns(List<RunDetails> runs) {
        List<String> derived =
                unnumbered(runs.stream().map(VariantLabels::traits).toList(), "run");
        return numberRepeats(IntStream.range(0, runs.size())
                .mapToObj(run -> runs.get(run).label().orElse(derived.get(run)))
                .toList());
    }

    private static Map<String, Value> traits(RunDetails run) {
        Map<String, Value> traits = new LinkedHashMap<>();
        run.model().ifPresent(model -> traits.put("model", Value.of(model)));
        traits.putAll(run.settings());
        run.branch().ifPresent(branch -> traits.put("branch", Value.of(branch)));
        run.shortCommit().ifPresent(commit -> traits.put("commit", Value.of(commit)));
        return traits;
    }

    /** Gives each label that is there more than once its place in the list, from 1. */
    private static List<String> numberRepeats(List<String> labels) {
        return IntStream.range(0, labels.size())
                .mapToObj(place -> labels.get(place)
                        + (Collections.frequency(labels, labels.get(place)) > 1 ? " #" + (place + 1) : ""))
                .toList();
    }

    private static void addLeaves(
            String path, String name, Value value, int variant, int variants, Map<String, Leaf> leaves) {
        if (!value.fields().isEmpty()) {
            value.fields()
                    .forEach((key, field) -> addLeaves(
                            path + "." + key,
                            key.substring(key.lastIndexOf('.') + 1),
                            field,
                            variant,
                            variants,
                            leaves));
        } else if (!value.items().isEmpty()) {
            for (int item = 0; item < value.items().size(); item++) {
                addLeaves(path + "." + item, name, value.get(item), variant, variants, leaves);
            }
        } else {
            leaves.computeIfAbsent(
                            path,
                            first -> new Leaf(name, new ArrayList<>(Collections.nCopies(variants, Value.MISSING))))
                    .values
                    .set(variant, value);
        }
    }

    /** Takes a model's name first, and then always the leaf that tells the most variants apart, while one helps. */
    private static List<Leaf> choose(List<Leaf> leaves, int variants) {
        List<Leaf> chosen = new ArrayList<>();
        for (long groups = 1; groups < variants; groups = groups(chosen, chosen.get(0))) {
            long before = groups;
            Leaf best = leaves.stream()
                    .filter(leaf -> groups(chosen, leaf) > before)
                    .max(Comparator.comparing((Leaf leaf) -> leaf.name.equals("model"))
                            .thenComparingLong(leaf -> groups(chosen, leaf)))
                    .orElse(null);
            if (best == null) {
                break;
            }
            chosen.add(best);
        }
        chosen.sort(
                Comparator.comparing((Leaf leaf) -> !leaf.name.equals("model")).thenComparingInt(leaves::indexOf));
        return chosen;
    }

    /** Into how many groups these leaves and one more divide the variants. */
    private static long groups(List<Leaf> chosen, Leaf more) {
        return IntStream.range(0, more.values.size())
                .mapToObj(variant -> List.of(
                        more.values.get(variant),
                        chosen.stream().map(leaf -> leaf.values.get(variant)).toList()))
                .distinct()
                .count();
    }

    private static String oneLine(Value text) {
        return CharMatcher.whitespace().trimAndCollapseFrom(text.text(), ' ');
    }
}
