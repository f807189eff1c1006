package io.trialgate.grader.deterministic;

import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The text is within so many edits of the answer key, or of the most similar one of a list. */
final class LevenshteinGrader implements BuiltInGrader {
    private static final int NO_DISTANCE = -1;

    private final boolean negated;
    private final int maxDistance;
    private final @Nullable BigDecimal min;

    LevenshteinGrader(Options options) {
        maxDistance = options.integer("max_distance", 0, Integer.MAX_VALUE).orElse(NO_DISTANCE);
        min = options.rate("min").orElse(null);
        negated = options.flag("negate", false);
        if (!options.has("max_distance") && !options.has("min")) {
            options.problem("min", "give 'max_distance' (edits) or 'min' (similarity from 0 to 1)");
        }
    }

    @Override
    public Grade grade(TrialView trial) throws Failure {
        List<Value> keys = negated ? AnswerKeys.forbidden(trial) : AnswerKeys.oneOrMany(trial);
        Value actual = trial.actual();
        if (keys.contains(actual)) {
            return Grade.pass();
        }
        String text = actual.text();
        String nearest = keys.get(0).text();
        Ratio best = Ratio.ZERO;
        int fewest = Integer.MAX_VALUE;
        for (Value each : keys) {
            String key = each.text();
            int distance = EditDistance.between(key, text);
            int longest = Math.max(key.codePointCount(0, key.length()), text.codePointCount(0, text.length()));
            Ratio similarity = new Ratio(longest - distance, longest);
            fewest = Math.min(fewest, distance);
            if (similarity.exceeds(best)) {
                best = similarity;
                nearest = key;
            }
        }
        if (fewest <= maxDistance || (min != null && best.reaches(min))) {
            return Grade.pass(best.value());
        }
        String miss = min != null
                ? best.shortOf("a similarity", min)
                : "expected a distance of at most " + maxDistance + ", found " + fewest;
        return Grade.fail(best.value(), miss + ": " + Reasons.difference(nearest, text));
    }
}
