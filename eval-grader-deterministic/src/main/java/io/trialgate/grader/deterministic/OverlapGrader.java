package io.trialgate.grader.deterministic;

import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Tokens;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Grader;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** The text shares enough tokens with the answer key, or with the best one of a list. */
record OverlapGrader(String measure, Overlap overlap, BigDecimal min, boolean negated) implements BuiltInGrader {
    private OverlapGrader(String measure, Overlap overlap, Options options) {
        this(measure, overlap, options.required("min", options::rate), options.flag("negate", false));
    }

    static Grader tokenF1(Options options) {
        return new OverlapGrader("token F1", Overlap.UNIGRAMS, options);
    }

    static Grader rouge(Options options) {
        Overlap overlap = options.parsed("variant", Overlap::named).orElse(Overlap.SUBSEQUENCE);
        options.describe("variant", Value.of(overlap.variant));
        return new OverlapGrader(overlap.variant, overlap, options);
    }

    @Override
    public Grade grade(TrialView trial) throws Failure {
        List<Value> keys = negated ? AnswerKeys.forbidden(trial) : AnswerKeys.oneOrMany(trial);
        List<List<String>> references = new ArrayList<>(keys.size());
        for (Value key : keys) {
            List<String> tokens = Tokens.of(key.text());
            if (tokens.size() < overlap.fewestTokens) {
                throw AnswerKeys.unusable("at least " + Words.count(overlap.fewestTokens, "word"), key);
            }
            references.add(tokens);
        }
        Value actual = trial.actual();
        if (keys.contains(actual)) {
            return Grade.pass();
        }
        List<String> found = Tokens.of(actual.text());
        Ratio best = Ratio.ZERO;
        for (List<String> reference : references) {
            Ratio score = overlap.score(reference, found);
            best = score.exceeds(best) ? score : best;
        }
        return best.reaches(min)
                ? Grade.pass(best.value())
                : Grade.fail(
                        best.value(),
                        best.shortOf(measure, min) + " for " + Reasons.show(actual) + " against "
                                + Reasons.some(keys, Reasons::show));
    }
}
