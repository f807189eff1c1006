package io.trialgate.grader.deterministic;

import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Embedding;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Judge;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The text's embedding is near that of the answer key, or of the nearest one of a list. The score is their cosine. */
final class SemanticGrader implements BuiltInGrader {
    /** A vector's numbers have about seven digits. */
    private static final int EXACT_DECIMALS = 6;

    private final BigDecimal min;
    private final boolean negated;
    private final Judge model;

    SemanticGrader(Options options) {
        min = options.required("min", options::rate);
        negated = options.flag("negate", false);
        model = options.embedding();
    }

    @Override
    public boolean isDeterministic() {
        return false;
    }

    @Override
    public Grade grade(TrialView trial) throws Failure, InterruptedException {
        List<Value> keys = negated ? AnswerKeys.alternatives(trial) : AnswerKeys.oneOrMany(trial);
        Value actual = trial.actual();
        if (actual.text().isBlank() || actual.isEmptyContainer()) {
            throw Failure.unreadable("expected a text to compare, found an empty output");
        }
        List<Embedding> vectors = trial.embed(
                model,
                Stream.concat(keys.stream(), Stream.of(actual)).map(Value::text).toList());
        Embedding found = vectors.get(keys.size());
        int nearest = IntStream.range(0, keys.size())
                .boxed()
                .max(Comparator.comparingDouble(i -> found.cosine(vectors.get(i))))
                .orElseThrow();
        Ratio cosine = Ratio.rounded(Math.max(0, found.cosine(vectors.get(nearest))), EXACT_DECIMALS);
        return cosine.reaches(min)
                ? Grade.pass(cosine.value())
                : Grade.fail(
                        cosine.value(),
                        cosine.shortOf("a cosine", min) + " for " + Reasons.show(actual) + " against "
                                + Reasons.show(keys.get(nearest)));
    }
}
