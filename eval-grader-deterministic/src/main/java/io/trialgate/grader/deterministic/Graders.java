package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.specs.SimpleGraderSpec;
import io.trialgate.specs.Specs;
import java.time.Duration;
import java.util.List;

/** The deterministic graders, for evals built in Java. Their options are methods, as in {@code contains().ignoringCase()}. */
public final class Graders {
    private Graders() {}

    /** The output is the answer key, or any one of a list. */
    public static EqualsSpec equalTo() {
        return new EqualsSpec(Spec.type("equals"));
    }

    /** The output holds the answer key, or all of a list. */
    public static ContainsSpec contains() {
        return new ContainsSpec(Spec.type("contains"));
    }

    /** The output holds this text, whatever the answer key is. */
    public static ContainsSpec contains(String text) {
        return contains().expecting(text);
    }

    /** The pattern is found in the output. */
    public static SimpleGraderSpec regex(String pattern) {
        return Specs.grader("regex").with("pattern", pattern);
    }

    /** The number that the output gives as its answer is the answer key's. */
    public static NumberSpec number() {
        return new NumberSpec(Spec.type("number"));
    }

    /** The number that the output gives as its answer is at most this far from the answer key's. */
    public static NumberSpec number(double tolerance) {
        return number().tolerance(tolerance);
    }

    /** The output's final choice is the answer key. With no choices given, a letter stands among the letters. */
    public static ChoiceSpec choice(String... choices) {
        return new ChoiceSpec(Spec.type("choice")).with("choices", unlessEmpty(choices));
    }

    /** The output is the same JSON as the answer key. */
    public static JsonEqualsSpec jsonEquals() {
        return new JsonEqualsSpec(Spec.type("json_equals"));
    }

    /** The output is valid against the schema in a {@link JsonSchemaSpec#schemaFile file}. */
    public static JsonSchemaSpec jsonSchema() {
        return new JsonSchemaSpec(Spec.type("json_schema"));
    }

    /** The output is valid against a schema, given as JSON text or as anything that {@link Value#from} takes. */
    public static JsonSchemaSpec jsonSchema(Object schema) {
        return jsonSchema().with("schema", schema);
    }

    /** The output is at most this many edits from the answer key. */
    public static SimpleGraderSpec levenshtein(int maxDistance) {
        return Specs.grader("levenshtein").with("max_distance", maxDistance);
    }

    /**
     * One less the share of characters that must be edited is at least {@code min}. For meaning, see {@link #semantic}.
     */
    public static SimpleGraderSpec levenshteinRatio(double min) {
        return Specs.grader("levenshtein").with("min", min);
    }

    /** The F1 of the words that the output shares with the answer key is at least {@code min}. */
    public static SimpleGraderSpec tokenF1(double min) {
        return Specs.grader("token_f1").with("min", min);
    }

    /** The output's ROUGE against the answer key is at least {@code min}. By default it is ROUGE-L. */
    public static RougeSpec rouge(double min) {
        return new RougeSpec(Spec.type("rouge")).with("min", min);
    }

    /**
     * The cosine of the output's and the answer key's embeddings is at least {@code min}. It needs an embedding model.
     */
    public static SemanticSpec semantic(double min) {
        return new SemanticSpec(Spec.type("semantic")).with("min", min);
    }

    /** The output lists the same items as the answer key, in any order. */
    public static SetSpec set() {
        return new SetSpec(Spec.type("set"));
    }

    /** The output's items have at least this precision and this recall against the answer key's. */
    public static SetSpec set(double minPrecision, double minRecall) {
        return set().minPrecision(minPrecision).minRecall(minRecall);
    }

    /** Every source that the output cites was retrieved. */
    public static CitationsSpec citations() {
        return new CitationsSpec(Spec.type("citations"));
    }

    /** At least this share of the answer key's ids were retrieved. */
    public static RankingSpec recall(double min) {
        return ranking(RankingMeasure.RECALL, min);
    }

    /** At least this share of the retrieved results are among the answer key's ids. */
    public static RankingSpec precision(double min) {
        return ranking(RankingMeasure.PRECISION, min);
    }

    /** One over the rank of the first relevant result is at least {@code min}. Its mean over cases is MRR. */
    public static RankingSpec reciprocalRank(double min) {
        return ranking(RankingMeasure.MRR, min);
    }

    /** The average precision of what was retrieved is at least {@code min}. Its mean over cases is MAP. */
    public static RankingSpec averagePrecision(double min) {
        return ranking(RankingMeasure.MAP, min);
    }

    /** The normalized discounted cumulative gain of what was retrieved is at least {@code min}. */
    public static RankingSpec ndcg(double min) {
        return ranking(RankingMeasure.NDCG, min);
    }

    /** The successful tool calls are those of the answer key. */
    public static ToolCallsSpec toolCalls() {
        return new ToolCallsSpec(Spec.type("tool_calls"));
    }

    /**
     * The final state is that of a fresh environment after the case's reference calls, but for these fields or
     * pointers.
     */
    public static SameStateSpec sameState(String... ignore) {
        return new SameStateSpec(Spec.type("same_state")).with("ignore", unlessEmpty(ignore));
    }

    /** The output holds no credential or personal identifier. */
    public static NoSecretsSpec noSecrets() {
        return new NoSecretsSpec(Spec.type("no_secrets"));
    }

    /** A reviewer passes the output. Until then, the trial is pending. */
    public static HumanSpec human() {
        return new HumanSpec(Spec.type("human"));
    }

    /** A reviewer finds that the output meets the rubric. Until then, the trial is pending. */
    public static HumanSpec human(String rubric) {
        return human().with("rubric", rubric);
    }

    private static RankingSpec ranking(RankingMeasure measure, double min) {
        return new RankingSpec(Spec.type("ranking"))
                .with("measure", Words.of(measure))
                .with("min", min);
    }

    private static Value unlessEmpty(String... texts) {
        return texts.length == 0 ? Value.MISSING : Value.from(List.of(texts));
    }

    /** The target takes at most this long in one trial. A trial that was not timed, or came from the cache, does not pass. */
    public static SimpleGraderSpec latency(Duration max) {
        return Specs.grader("latency").with("max", max.toMillis() + "ms");
    }

    /** The target and its tools cost at most this much in one trial, in the unit of its price. An unknown cost does not pass. */
    public static SimpleGraderSpec cost(double max) {
        return Specs.grader("cost").with("max", max);
    }

    /** Holds the place of a check that is not written yet, so that no trial passes without it. */
    public static SimpleGraderSpec todo(String note) {
        return Specs.grader("todo").with("note", note);
    }
}
