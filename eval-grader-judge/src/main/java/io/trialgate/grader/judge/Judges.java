package io.trialgate.grader.judge;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import java.util.List;
import java.util.Map;

/** The graders that ask a model, for evals built in Java. Their options are methods, as in {@code grounded().min(0.8)}. */
public final class Judges {
    private Judges() {}

    /** The judge finds that the output meets the rubric in a {@link JudgeSpec#rubricFile file}. */
    public static RubricSpec rubric() {
        return new RubricSpec(Spec.type("rubric"));
    }

    /** The judge finds that the output meets the rubric. */
    public static RubricSpec rubric(String rubric) {
        return rubric().rubric(rubric);
    }

    /** The judge's score on each dimension reaches its minimum. */
    public static RubricSpec dimensions(Spec... dimensions) {
        return rubric().with("dimensions", Spec.list(List.of(dimensions), Location.NONE));
    }

    /**
     * One quality to be scored, for {@link #dimensions}, whose rubric is in a {@link DimensionSpec#rubricFile file}.
     */
    public static DimensionSpec dimension(String name, int min) {
        return new DimensionSpec(Spec.object(Map.of(), Location.NONE))
                .with("name", name)
                .with("min", min);
    }

    /** One quality to be scored, by default from 1 to 5, for {@link #dimensions}. */
    public static DimensionSpec dimension(String name, String rubric, int min) {
        return dimension(name, min).with("rubric", rubric);
    }

    /** Every claim of the output is supported by what was retrieved, or else by the case's context. */
    public static GroundedSpec grounded() {
        return new GroundedSpec(Spec.type("grounded"));
    }

    /** The output loses to the answer key in neither order, by the rubric in a {@link JudgeSpec#rubricFile file}. */
    public static PairwiseSpec pairwise() {
        return new PairwiseSpec(Spec.type("pairwise"));
    }

    /** The output loses to the answer key in neither order, by this rubric. */
    public static PairwiseSpec pairwise(String rubric) {
        return pairwise().rubric(rubric);
    }

    /** The output answers all that the input asks, rightly or not. */
    public static AnswerRelevanceSpec answerRelevance() {
        return new AnswerRelevanceSpec(Spec.type("answer_relevance"));
    }

    /** All the retrieved passages help to answer the input. */
    public static ContextRelevanceSpec contextRelevance() {
        return new ContextRelevanceSpec(Spec.type("context_relevance"));
    }

    /** At least this share of the retrieved passages help to answer the input. */
    public static ContextRelevanceSpec contextRelevance(double min) {
        return contextRelevance().with("min", min);
    }
}
