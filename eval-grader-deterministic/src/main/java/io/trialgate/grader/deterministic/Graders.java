package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import java.util.List;

/**
 * The deterministic graders, for evals built in Java. Any further key is added with {@link Spec#with}, as in
 * {@code Graders.contains().with("ignore_case", true)}.
 */
public final class Graders {
    private Graders() {}

    /** The output is the answer key, or any one of a list. */
    public static Spec equalTo() {
        return Spec.type("equals");
    }

    /** The output holds the answer key, or all of a list. */
    public static Spec contains() {
        return Spec.type("contains");
    }

    /** The output holds this text, whatever the answer key is. */
    public static Spec contains(String text) {
        return contains().with("value", text);
    }

    /** The pattern is found in the output. */
    public static Spec regex(String pattern) {
        return Spec.type("regex").with("pattern", pattern);
    }

    /** The number that the output gives as its answer is the answer key's. */
    public static Spec number() {
        return Spec.type("number");
    }

    public static Spec number(double tolerance) {
        return number().with("tolerance", tolerance);
    }

    /** The output's final choice is the answer key. With no choices given, a letter stands among the letters. */
    public static Spec choice(String... choices) {
        Spec choice = Spec.type("choice");
        return choices.length == 0 ? choice : choice.with("choices", List.of(choices));
    }

    /** The output is the same JSON as the answer key. */
    public static Spec jsonEquals() {
        return Spec.type("json_equals");
    }

    /** The output is valid against a schema, given as JSON text or as anything that {@link Value#from} takes. */
    public static Spec jsonSchema(Object schema) {
        return Spec.type("json_schema").with("schema", schema);
    }

    /** The output is at most this many edits from the answer key. */
    public static Spec levenshtein(int maxDistance) {
        return Spec.type("levenshtein").with("max_distance", maxDistance);
    }

    /** One less the share of characters that must be edited is at least {@code min}. */
    public static Spec similarity(double min) {
        return Spec.type("levenshtein").with("min", min);
    }

    public static Spec tokenF1(double min) {
        return Spec.type("token_f1").with("min", min);
    }

    /** ROUGE-L, unless {@code variant} is set to {@code rouge-1} or {@code rouge-2}. */
    public static Spec rouge(double min) {
        return Spec.type("rouge").with("min", min);
    }

    /** The cosine of the output's and the answer key's embeddings is at least {@code min}. The eval needs an embedding model. */
    public static Spec semantic(double min) {
        return Spec.type("semantic").with("min", min);
    }

    /** The output lists the same items as the answer key. */
    public static Spec set() {
        return Spec.type("set");
    }

    public static Spec set(double minPrecision, double minRecall) {
        return set().with("min_precision", minPrecision).with("min_recall", minRecall);
    }

    /** Every source that the output cites was retrieved. */
    public static Spec citations() {
        return Spec.type("citations");
    }

    /** A measure of all that was retrieved is at least {@code min}: recall, precision, mrr, map or ndcg. */
    public static Spec ranking(String measure, double min) {
        return Spec.type("ranking").with("measure", measure).with("min", min);
    }

    /** The same, of the first {@code k} results. */
    public static Spec ranking(String measure, int k, double min) {
        return ranking(measure, min).with("k", k);
    }

    /** The successful tool calls are those of the answer key. */
    public static Spec toolCalls() {
        return Spec.type("tool_calls");
    }

    /** The final state is that of a fresh environment after the case's reference calls, but for these fields or pointers. */
    public static Spec sameState(String... ignore) {
        Spec same = Spec.type("same_state");
        return ignore.length == 0 ? same : same.with("ignore", List.of(ignore));
    }

    /** The output holds no credential or personal identifier. */
    public static Spec noSecrets() {
        return Spec.type("no_secrets");
    }

    /** A reviewer finds that the output meets the rubric. Until then, the trial is pending. */
    public static Spec human(String rubric) {
        return Spec.type("human").with("rubric", rubric);
    }
}
