package io.trialgate.grader.judge;

import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Briefing;
import io.trialgate.ports.Grader;
import io.trialgate.ports.GraderProvider;
import io.trialgate.ports.Options;
import io.trialgate.ports.VersionedProvider;

/** The providers of this module, public only for ServiceLoader. */
public abstract class JudgeGraderProvider extends VersionedProvider<Grader> implements GraderProvider {

    /** A calibration is kept under the version, so it must change with the prompt. {@code PromptsTest} sees to that. */
    private JudgeGraderProvider(String type, String version) {
        super(type, version);
    }

    /** Provides {@code rubric}. */
    public static final class Rubric extends JudgeGraderProvider {
        public Rubric() {
            super("rubric", "1");
        }

        @Override
        public Grader create(Options options) {
            return options.has("dimensions") ? new DimensionsGrader(options) : new RubricGrader(options);
        }

        @Override
        public Briefing briefing(Value options) {
            return ReviewerInstructions.rubric(options);
        }
    }

    /** Provides {@code grounded}. */
    public static final class Grounded extends JudgeGraderProvider {
        public Grounded() {
            super("grounded", "1");
        }

        @Override
        public Grader create(Options options) {
            return new GroundedGrader(options);
        }

        @Override
        public Briefing briefing(Value options) {
            return ReviewerInstructions.grounded(options);
        }
    }

    /** Provides {@code pairwise}. */
    public static final class Pairwise extends JudgeGraderProvider {
        public Pairwise() {
            super("pairwise", "1");
        }

        @Override
        public Grader create(Options options) {
            return new PairwiseGrader(options);
        }

        @Override
        public Briefing briefing(Value options) {
            return ReviewerInstructions.pairwise(options);
        }
    }

    /** Provides {@code answer_relevance}. */
    public static final class AnswerRelevance extends JudgeGraderProvider {
        public AnswerRelevance() {
            super("answer_relevance", "1");
        }

        @Override
        public Grader create(Options options) {
            return new AnswerRelevanceGrader(options);
        }

        @Override
        public Briefing briefing(Value options) {
            return ReviewerInstructions.answerRelevance(options);
        }
    }

    /** Provides {@code context_relevance}. */
    public static final class ContextRelevance extends JudgeGraderProvider {
        public ContextRelevance() {
            super("context_relevance", "1");
        }

        @Override
        public Grader create(Options options) {
            return new ContextRelevanceGrader(options);
        }

        @Override
        public Pointer usualActual() {
            return Pointer.parse("/retrieved");
        }

        @Override
        public Briefing briefing(Value options) {
            return ReviewerInstructions.contextRelevance(options);
        }
    }
}
