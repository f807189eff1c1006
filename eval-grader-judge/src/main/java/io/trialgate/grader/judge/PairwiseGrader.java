package io.trialgate.grader.judge;

import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.PairGrader;
import io.trialgate.ports.TrialView;
import java.util.List;
import java.util.stream.Stream;

/** The judge compares the output with a rival in both orders, since models favour a position, and is not told which is which. */
final class PairwiseGrader implements JudgeGrader, PairGrader {
    private static final String TASK = """
            You compare two answers to one input. You are shown the input, sometimes context, and the answers, called \
            first and second. Decide which is better by the rubric alone. Their order means nothing, and length and a \
            confident tone earn nothing by themselves. The verdict is "tie" if neither is better.""";
    private static final String FORM =
            "{\"reason\": <a sentence or two>, \"verdict\": <\"first\", \"second\" or \"tie\">}";

    private enum Rival {
        EXPECTED,
        BASELINE
    }

    private enum Disagreement {
        REVIEW,
        PASS,
        FAIL
    }

    /** How the output did in one order. */
    private enum Result {
        LOST(0),
        TIED(0.5),
        WON(1);

        final double score;

        Result(double score) {
            this.score = score;
        }

        static Result of(Value answer, Slot own) {
            Slot winner = winner(answer);
            return winner == Slot.TIE ? TIED : winner == own ? WON : LOST;
        }
    }

    private final Rival rival;
    private final Disagreement onDisagreement;
    private final JudgePrompt prompt;

    PairwiseGrader(Options options) {
        rival = options.choice("against", Rival.EXPECTED);
        onDisagreement = options.choice("on_disagreement", Disagreement.REVIEW);
        for (String key : List.of("expected", "value", "actual", "extract")) {
            if (rival == Rival.BASELINE && options.has(key)) {
                options.problem(
                        key, "'" + key + "' does not go with 'against: baseline', which compares two whole outputs");
            }
        }
        String rubric = Rubrics.required(options);
        ReplySchema replySchema = ReplySchema.reasoned(
                "verdict", Stream.of(Slot.values()).map(Words::of).toList());
        prompt = new JudgePrompt(options, TASK, rubric, FORM, replySchema);
    }

    @Override
    public JudgePrompt prompt() {
        return prompt;
    }

    @Override
    public Grade grade(TrialView trial) throws Failure, InterruptedException {
        Value other = rival == Rival.BASELINE ? trial.baselineOutput() : key(trial);
        Value own = trial.actual();
        String name = rival == Rival.BASELINE ? "the baseline's output" : "the expected answer";
        if (own.equals(other)) {
            // Both orders would be one request, and any verdict but a tie only the judge's bias.
            return Grade.pass(Result.TIED.score).withReason("it is the same as " + name);
        }
        Value leading = ask(trial, own, other, Slot.FIRST);
        Value following = ask(trial, other, own, Slot.SECOND);
        Result first = Result.of(leading, Slot.FIRST);
        Result second = Result.of(following, Slot.SECOND);
        return decide(
                first,
                second,
                "against " + name + ", it " + Words.of(first) + " when shown first (" + JudgePrompt.reason(leading)
                        + ") and " + Words.of(second) + " when shown second (" + JudgePrompt.reason(following) + ")");
    }

    @Override
    public boolean readsBaseline() {
        return rival == Rival.BASELINE;
    }

    @Override
    public Slot compare(TrialView trial, Value first, Value second) throws Failure, InterruptedException {
        return winner(ask(trial, first, second, Slot.TIE));
    }

    private Grade decide(Result first, Result second, String reason) {
        double score = (first.score + second.score) / 2;
        boolean disagree = (first == Result.LOST) != (second == Result.LOST);
        if (disagree && onDisagreement == Disagreement.REVIEW) {
            return Grade.pending(reason);
        }
        boolean passes = disagree ? onDisagreement == Disagreement.PASS : first != Result.LOST;
        return passes ? Grade.pass(score).withReason(reason) : Grade.fail(score, reason);
    }

    /** {@code own} is the slot of the output under test, or a tie if both are. */
    private Value ask(TrialView trial, Value first, Value second, Slot own) throws Failure, InterruptedException {
        return prompt.ask(
                trial,
                new JudgeMaterial(trial)
                        .addIfAny("context", trial.at(JudgeMaterial.CONTEXT))
                        .add("first", first)
                        .add("second", second),
                answer -> own == Slot.TIE || Result.of(answer, own) != Result.LOST);
    }

    private static Value key(TrialView trial) throws Failure {
        Value key = trial.expected();
        if (JudgeMaterial.isEmpty(key)) {
            throw Failure.grader("the answer key is empty, so there is nothing to compare with");
        }
        return key;
    }

    private static Slot winner(Value answer) {
        return Words.requireConstant(
                Slot.class, "verdict", answer.get("verdict").text());
    }
}
