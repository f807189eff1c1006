package io.trialgate.runtime;

import com.google.common.collect.Streams;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problem;
import io.trialgate.ports.Problems;
import io.trialgate.runtime.internal.compare.Matrix;
import io.trialgate.runtime.internal.compare.Variant;
import io.trialgate.runtime.internal.compare.VariantLabels;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.records.DetailsRecorder;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Evals for {@link Trialgate#compare(Variants, RunOptions)} to run together, each with a label. Immutable. */
public final class Variants {
    private final List<Variant> variants;

    private Variants(List<Variant> variants) {
        this.variants = variants;
    }

    /**
     * Builds each combination in an eval's matrix, which is its file's or comes from {@link Eval.Builder#vary}.
     *
     * @throws InvalidInputException with the problems of all combinations, or if there are none or more than 100
     */
    public static Variants of(Eval.Builder eval) {
        List<LoadedEval> evals = new ArrayList<>();
        Set<Problem> problems = new LinkedHashSet<>();
        for (Matrix.Combination combination : eval.draft.combinations()) {
            try {
                evals.add(eval.draft.load(combination).loaded());
            } catch (InvalidInputException refusal) {
                problems.addAll(refusal.problems());
            }
        }
        Problems.refuse(List.copyOf(problems));
        List<String> labels = VariantLabels.of(evals.stream()
                .map(each -> new DetailsRecorder(each, null, true).settings())
                .toList());
        return new Variants(
                Streams.zip(labels.stream(), evals.stream(), Variant::new).toList());
    }

    /** Starts with an eval that you built, such as one whose target is Java code. Add the others with {@link #and}. */
    public static Variants of(String label, Eval eval) {
        return new Variants(List.of()).and(label, eval);
    }

    /** These variants and one more, whose label has up to 150 characters and is no other's. */
    public Variants and(String label, Eval eval) {
        if (label.isBlank() || label.length() > VariantLabels.MAX_LENGTH || labels().contains(label)) {
            throw new InvalidInputException(
                    "each variant needs a label of its own, with up to " + VariantLabels.MAX_LENGTH + " characters");
        } else if (variants.size() == Matrix.MAX_VARIANTS) {
            throw new InvalidInputException("at most " + Matrix.MAX_VARIANTS + " variants can be compared");
        }
        return new Variants(Stream.concat(variants.stream(), Stream.of(new Variant(label, eval.loaded())))
                .toList());
    }

    /** The labels that their runs get, in order. */
    public List<String> labels() {
        return variants.stream().map(Variant::label).toList();
    }

    List<Variant> loaded() {
        return variants;
    }

    /** The lowest that any of them asks for. */
    int concurrency() {
        return variants.stream()
                .mapToInt(variant -> variant.eval().concurrency())
                .min()
                .orElseThrow();
    }
}
