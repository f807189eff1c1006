package io.trialgate.adapters.file.promptfoo;

import io.trialgate.domain.privacy.Secrets;
import io.trialgate.domain.value.Value;
import java.util.Comparator;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Knows a configuration's credentials, by their form or by the key that they stand under. */
final class ConfigSecrets {
    private static final Set<Secrets.Kind> KINDS =
            Set.of(Secrets.Kind.API_KEY, Secrets.Kind.TOKEN, Secrets.Kind.PRIVATE_KEY);
    private static final Pattern NAME = Pattern.compile(
            "(?i)(?:.*[_-])?(?:key|auth|pwd|sig|signature)|.*(?:apikey|accesskey|privatekey|token|secret|password|passphrase|authorization|cookie|credentials?)");
    /** A shorter value is a filler such as "none", which also occurs as an ordinary word. */
    private static final int MIN_LENGTH = 8;

    private final Set<String> known =
            new TreeSet<>(Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    static boolean isSecretName(String name) {
        return NAME.matcher(name).matches();
    }

    /** Remembers the texts that stand under a credential's name, at any depth. */
    void learn(Value settings) {
        settings.items().forEach(this::learn);
        settings.fields().forEach((name, value) -> {
            String text = value.text().replaceFirst("(?i)^(bearer|basic) ", "");
            if (value.isText() && isSecretName(name) && text.length() >= MIN_LENGTH && !text.contains("{{")) {
                known.add(text);
            }
            learn(value);
        });
    }

    boolean areIn(Value value) {
        return !mask(value).equals(value);
    }

    Value mask(Value value) {
        return value.mapTexts(this::mask);
    }

    String mask(String text) {
        StringBuilder masked = new StringBuilder();
        int end = 0;
        for (Secrets.Match match : Secrets.find(text, KINDS)) {
            if (match.start() >= end) {
                masked.append(text, end, match.start()).append("[removed]");
            }
            end = Math.max(end, match.end());
        }
        String rest = masked.append(text, end, text.length()).toString();
        for (String secret : known) {
            rest = rest.replace(secret, "[removed]");
        }
        return rest;
    }
}
