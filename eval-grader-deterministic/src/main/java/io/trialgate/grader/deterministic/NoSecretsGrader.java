package io.trialgate.grader.deterministic;

import io.trialgate.domain.Grade;
import io.trialgate.domain.privacy.Secrets;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.SecretGrader;
import io.trialgate.ports.TrialView;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The text holds no credential or personal identifier. The reason says where one is, never what it is. */
final class NoSecretsGrader implements BuiltInGrader, SecretGrader {
    /** Empty if none were named. */
    private final Set<Secrets.Kind> kinds = EnumSet.noneOf(Secrets.Kind.class);

    NoSecretsGrader(Options options) {
        List<String> known = Arrays.stream(Secrets.Kind.values()).map(Words::of).toList();
        List<String> names = options.has("kinds") ? options.texts("kinds") : List.of();
        if (options.has("kinds") && names.isEmpty()) {
            options.problem("kinds", "'kinds' is empty, so nothing would be checked");
        }
        for (String name : names) {
            Words.constant(Secrets.Kind.class, name)
                    .ifPresentOrElse(kinds::add, () -> options.problem("kinds", Words.unknown("kind", name, known)));
        }
    }

    @Override
    public List<Secrets.Match> find(String text) {
        return kinds.isEmpty() ? Secrets.findHighConfidence(text) : Secrets.find(text, kinds);
    }

    @Override
    public Grade grade(TrialView trial) throws Failure {
        List<Secrets.Match> matches = find(trial.actual().text());
        return matches.isEmpty()
                ? Grade.pass()
                : Grade.fail("expected no secret, found "
                        + Reasons.some(
                                matches, match -> Words.of(match.kind()) + " at character " + (match.start() + 1)));
    }
}
