package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Briefing;
import io.trialgate.ports.Grader;
import io.trialgate.ports.GraderProvider;
import io.trialgate.ports.Options;
import io.trialgate.ports.VersionedProvider;
import java.math.BigDecimal;

/** The providers of this module, public only for ServiceLoader. A grader's own class is loaded when it is first built. */
public abstract class BuiltInProvider extends VersionedProvider<Grader> implements GraderProvider {

    private BuiltInProvider(String type, String version) {
        super(type, version);
    }

    public static final class Equals extends BuiltInProvider {
        public Equals() {
            super("equals", "2");
        }

        @Override
        public Grader create(Options options) {
            return new EqualsGrader(options);
        }
    }

    public static final class Contains extends BuiltInProvider {
        public Contains() {
            super("contains", "2");
        }

        @Override
        public Grader create(Options options) {
            return new ContainsGrader(options);
        }
    }

    public static final class Regex extends BuiltInProvider {
        public Regex() {
            super("regex", "2");
        }

        @Override
        public Grader create(Options options) {
            return new RegexGrader(options);
        }
    }

    public static final class LastNumber extends BuiltInProvider {
        public LastNumber() {
            super("number", "2");
        }

        @Override
        public Grader create(Options options) {
            return new NumberGrader(options);
        }
    }

    public static final class Choice extends BuiltInProvider {
        public Choice() {
            super("choice", "2");
        }

        @Override
        public Grader create(Options options) {
            return new ChoiceGrader(options);
        }
    }

    public static final class JsonEquals extends BuiltInProvider {
        public JsonEquals() {
            super("json_equals", "1");
        }

        @Override
        public Grader create(Options options) {
            return new JsonEqualsGrader(options);
        }
    }

    public static final class JsonSchema extends BuiltInProvider {
        public JsonSchema() {
            super("json_schema", "2");
        }

        @Override
        public Grader create(Options options) {
            return new JsonSchemaGrader(options);
        }
    }

    public static final class Levenshtein extends BuiltInProvider {
        public Levenshtein() {
            super("levenshtein", "2");
        }

        @Override
        public Grader create(Options options) {
            return new LevenshteinGrader(options);
        }
    }

    public static final class TokenF1 extends BuiltInProvider {
        public TokenF1() {
            super("token_f1", "2");
        }

        @Override
        public Grader create(Options options) {
            return OverlapGrader.tokenF1(options);
        }
    }

    public static final class Rouge extends BuiltInProvider {
        public Rouge() {
            super("rouge", "2");
        }

        @Override
        public Grader create(Options options) {
            return OverlapGrader.rouge(options);
        }
    }

    public static final class Semantic extends BuiltInProvider {
        public Semantic() {
            super("semantic", "1");
        }

        @Override
        public Grader create(Options options) {
            return new SemanticGrader(options);
        }

        @Override
        public Briefing briefing(Value options) {
            return new Briefing(
                    "Pass it if it means the same as the reference, or as one of them if there are several.",
                    Briefing.Shown.CONTEXT_AND_KEY);
        }
    }

    public static final class ItemSet extends BuiltInProvider {
        public ItemSet() {
            super("set", "2");
        }

        @Override
        public Grader create(Options options) {
            return new SetGrader(options);
        }
    }

    public static final class Citations extends BuiltInProvider {
        public Citations() {
            super("citations", "2");
        }

        @Override
        public Grader create(Options options) {
            return new CitationsGrader(options);
        }
    }

    public static final class Ranking extends BuiltInProvider {
        public Ranking() {
            super("ranking", "1");
        }

        @Override
        public Grader create(Options options) {
            return new RankingGrader(options);
        }

        @Override
        public Pointer usualActual() {
            return Pointer.parse("/retrieved");
        }
    }

    public static final class ToolCalls extends BuiltInProvider {
        public ToolCalls() {
            super("tool_calls", "2");
        }

        @Override
        public Grader create(Options options) {
            return new ToolCallsGrader(options);
        }

        @Override
        public Pointer usualActual() {
            return Pointer.parse("/tool_calls");
        }
    }

    public static final class SameState extends BuiltInProvider {
        public SameState() {
            super("same_state", "1");
        }

        @Override
        public Grader create(Options options) {
            return new SameStateGrader(options);
        }

        @Override
        public Pointer usualActual() {
            return Pointer.parse("/state");
        }

        /** A reason shows only a difference, never the whole state. */
        @Override
        public boolean mayQuote() {
            return false;
        }
    }

    public static final class NoSecrets extends BuiltInProvider {
        public NoSecrets() {
            super("no_secrets", "3");
        }

        @Override
        public Grader create(Options options) {
            return new NoSecretsGrader(options);
        }

        @Override
        public boolean mayQuote() {
            return false;
        }
    }

    public static final class Latency extends BuiltInProvider {
        public Latency() {
            super("latency", "1");
        }

        @Override
        public Grader create(Options options) {
            return EffortGraders.Latency.read(options);
        }
    }

    public static final class Cost extends BuiltInProvider {
        public Cost() {
            super("cost", "1");
        }

        @Override
        public Grader create(Options options) {
            return EffortGraders.Cost.read(options);
        }
    }

    public static final class Todo extends BuiltInProvider {
        public Todo() {
            super("todo", "1");
        }

        @Override
        public Grader create(Options options) {
            return new TodoGrader(options);
        }
    }

    public static final class Human extends BuiltInProvider {
        public Human() {
            super("human", "1");
        }

        @Override
        public Grader create(Options options) {
            return new HumanGrader(options);
        }

        @Override
        public Briefing briefing(Value options) {
            Value reviewers = options.get(HumanGrader.REVIEWERS);
            return new Briefing(
                    Briefing.rubricOf(options),
                    Briefing.Shown.EVERYTHING,
                    reviewers.isAbsent() ? 1 : new BigDecimal(reviewers.text().strip()).intValue());
        }
    }
}
