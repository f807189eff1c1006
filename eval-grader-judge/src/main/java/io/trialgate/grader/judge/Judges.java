package io.trialgate.grader.judge;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import java.util.List;

/**
 * The graders that ask a model, for evals built in Java. Any further key is added with {@link Spec#with}, as in
 * {@code Judges.pairwise("Which is clearer?").with("against", "baseline")}.
 */
public final class Judges {
    private Judges() {}

    /** The judge finds that the output meets the rubric. */
    public static Spec rubric(String rubric) {
        return Spec.type("rubric").with("rubric", rubric);
    }

    /** The output reaches the minimum of each {@link #dimension}, from 1 to 5 unless {@code scale} is set. */
    public static Spec dimensions(Spec... dimensions) {
        return Spec.type("rubric").with("dimensions", Spec.list(List.of(dimensions), Location.NONE));
    }

    /** One quality to be scored, for {@link #dimensions}. */
    public static Spec dimension(String name, String rubric, int min) {
        return Spec.of(
                Value.object()
                        .put("name", name)
                        .put("rubric", rubric)
                        .put("min", min)
                        .build(),
                Location.NONE);
    }

    /** Every claim of the output is supported by what was retrieved, or else by the case's context. */
    public static Spec grounded() {
        return Spec.type("grounded");
    }

    /** The output loses to the answer key in neither order. */
    public static Spec pairwise(String rubric) {
        return Spec.type("pairwise").with("rubric", rubric);
    }

    /** The output answers all that the input asks, rightly or not. */
    public static Spec answerRelevance() {
        return Spec.type("answer_relevance");
    }

    /** At least this share of the retrieved passages help to answer the input. */
    public static Spec contextRelevance(double min) {
        return Spec.type("context_relevance").with("min", min);
    }
}
