package io.trialgate.runtime.internal.check;

import io.trialgate.domain.privacy.Secrets;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.internal.call.Redactor;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/**
 * Finds credentials by their form, and the values of this process's secret variables. Personal identifiers are left
 * alone, since form cannot tell a real address from the made-up ones that most cases need.
 */
final class Credentials {
    private static final Set<Secrets.Kind> KINDS =
            EnumSet.of(Secrets.Kind.API_KEY, Secrets.Kind.TOKEN, Secrets.Kind.PRIVATE_KEY, Secrets.Kind.PASSWORD);

    private final Redactor variables;

    Credentials(Redactor variables) {
        this.variables = variables;
    }

    /** What kind of credential a value holds, if any. */
    Optional<String> in(Value value) {
        if (variables.findsSecretIn(value)) {
            return Optional.of("the value of a secret environment variable");
        }
        // As JSON, so that a key such as "password" is seen with its value.
        return value.oneOrMany().stream()
                .flatMap(item -> Secrets.find(item.text(), KINDS).stream())
                .findFirst()
                .map(match -> switch (match.kind()) {
                    case API_KEY -> "an API key";
                    default -> "a " + Words.of(match.kind()).replace('_', ' ');
                });
    }

    String mask(String text) {
        StringBuilder masked = new StringBuilder();
        int shownFrom = 0;
        for (Secrets.Match match : Secrets.find(text, KINDS)) {
            if (match.start() >= shownFrom) {
                masked.append(text, shownFrom, match.start()).append("[secret]");
            }
            shownFrom = Math.max(shownFrom, match.end());
        }
        return variables.clean(
                shownFrom == 0
                        ? text
                        : masked.append(text, shownFrom, text.length()).toString());
    }
}
