package io.trialgate.runtime.internal.call;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.EnvironmentVariables;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Removes secrets from text. It also removes any piece of one that is eight characters or longer, since messages get cut
 * short and servers echo keys in other encodings. Thread-safe.
 */
public final class Redactor {
    private static final int MIN_SECRET_LENGTH = 6;
    private static final int PIECE = 8;
    private static final int MIN_GUESSED_LENGTH = 12;
    private static final int MIN_KEY_LENGTH = 20;
    private static final Pattern SECRET_NAME = Pattern.compile("(?i)(^|_)(API_?KEY|KEY|TOKEN|SECRET|PASSWORD)$");

    private final List<Secret> secrets = new ArrayList<>();

    /** A secret's {@code core} is its last word, as a server would echo only the token of "Bearer token". */
    private record Secret(String name, boolean isKey, String core, Set<String> pieces) {}

    /** Covers what adapters read as secrets and, for Java targets, which read their own, variables that are named like one. */
    public Redactor(EnvironmentVariables variables) {
        Map<String, String> values = new TreeMap<>(variables.secretsRead());
        variables.names().stream()
                .filter(name -> SECRET_NAME.matcher(name).find())
                .forEach(name -> variables
                        .plain(name)
                        .filter(value -> value.length() >= MIN_GUESSED_LENGTH)
                        .ifPresent(value -> values.put(name, value)));
        values.forEach((name, value) -> add(
                name,
                value.strip(),
                variables.secretsRead().containsKey(name)
                        && SECRET_NAME.matcher(name).find()));
    }

    /** True if it knows no secret, and so changes nothing. */
    public boolean isEmpty() {
        return secrets.isEmpty();
    }

    /** Whether a whole secret stands in any text of the value. */
    public boolean findsSecretIn(Value value) {
        return !secrets.isEmpty() && secrets.stream().anyMatch(secret -> holds(value, secret));
    }

    /** The variable whose key stands in the value: one that an adapter read, is named like a secret, and is too long to be there by chance. */
    public Optional<String> nameOfKeyIn(Value value) {
        return secrets.stream()
                .filter(secret -> secret.core.length() >= MIN_KEY_LENGTH && secret.isKey && holds(value, secret))
                .map(Secret::name)
                .findFirst();
    }

    private static boolean holds(Value value, Secret secret) {
        return switch (value.kind()) {
            case TEXT, NUMBER -> value.text().contains(secret.core);
            case LIST -> value.items().stream().anyMatch(item -> holds(item, secret));
            case OBJECT ->
                value.fields().entrySet().stream()
                        .anyMatch(field -> field.getKey().contains(secret.core) || holds(field.getValue(), secret));
            default -> false;
        };
    }

    public String clean(String text) {
        if (text.isEmpty()) {
            return text;
        }
        String clean = text;
        for (Secret secret : secrets) {
            clean = without(secret, clean);
        }
        return clean;
    }

    /** The value as it is unless a whole secret is in it, so that evidence is not changed by a chance likeness. */
    public Value clean(Value value) {
        if (!findsSecretIn(value)) {
            return value;
        } else if (value.isList()) {
            return Value.list(value.items().stream().map(this::clean).toList());
        } else if (value.isObject()) {
            Value.Builder object = Value.object();
            value.fields()
                    .forEach((key, field) -> object.put(clean(Value.of(key)).text(), clean(field)));
            return object.build();
        }
        return Value.of(clean(value.text()));
    }

    private void add(String name, String value, boolean isKey) {
        if (value.length() < MIN_SECRET_LENGTH) {
            return;
        }
        int width = Math.min(PIECE, value.length());
        Set<String> pieces = IntStream.rangeClosed(0, value.length() - width)
                .mapToObj(i -> value.substring(i, i + width))
                .collect(Collectors.toSet());
        String lastWord = value.substring(value.lastIndexOf(' ') + 1);
        secrets.add(new Secret(name, isKey, lastWord.length() >= PIECE ? lastWord : value, pieces));
    }

    private static String without(Secret secret, String text) {
        int width = secret.pieces.iterator().next().length();
        StringBuilder clean = new StringBuilder();
        int hiddenUntil = -1;
        for (int i = 0; i < text.length(); i++) {
            if (i + width <= text.length() && secret.pieces.contains(text.substring(i, i + width))) {
                clean.append(i > hiddenUntil ? "[secret " + secret.name + "]" : "");
                hiddenUntil = i + width;
            } else if (i >= hiddenUntil) {
                clean.append(text.charAt(i));
            }
        }
        return clean.toString();
    }
}
