package io.trialgate.domain.privacy;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Replaces known secrets with a mark such as {@code [masked api_key]}. It also replaces pieces of them, whatever their
 * spacing and the case of their letters, since graders and judges quote text cut short or normalised. Not thread-safe.
 */
public final class SecretMask {
    /** The shortest piece to mask in what a target said. A shorter one could be a word such as "assistant". */
    public static final int PIECE_OF_EVIDENCE = 16;

    /** The shortest piece to mask in a message that may quote the target. */
    public static final int PIECE_OF_QUOTE = 8;

    private static final String SEPARATORS = "-.,()\\\"'";

    private final int width;
    private final Map<String, Secrets.Kind> pieces = new HashMap<>();
    private final NavigableSet<Integer> lengths = new TreeSet<>();

    /** A text in lower case and without separators, with the place that each character had. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared or shared.
    private record Folded(String text, int[] places) {
        static Folded of(String text) {
            String narrow = HalfWidth.of(text);
            StringBuilder kept = new StringBuilder();
            int[] places = new int[text.length()];
            for (int i = 0; i < narrow.length(); i++) {
                char next = narrow.charAt(i);
                if (!Character.isWhitespace(next) && SEPARATORS.indexOf(next) < 0) {
                    places[kept.length()] = i;
                    kept.append(Character.toLowerCase(next));
                }
            }
            return new Folded(kept.toString(), places);
        }
    }

    /** Masks pieces of at least {@code width} characters, and shorter secrets whole. */
    public SecretMask(int width) {
        this.width = width;
    }

    /** Adds the secrets that were found in a text. */
    public void add(String text, List<Secrets.Match> found) {
        for (Secrets.Match match : found) {
            String secret = Folded.of(text.substring(match.start(), match.end())).text;
            int length = Math.min(width, secret.length());
            for (int i = 0; length > 0 && i + length <= secret.length(); i++) {
                pieces.putIfAbsent(secret.substring(i, i + length), match.kind());
                lengths.add(length);
            }
        }
    }

    public boolean isEmpty() {
        return pieces.isEmpty();
    }

    public String apply(String text) {
        Folded folded = Folded.of(text);
        StringBuilder masked = new StringBuilder();
        int copiedUpTo = 0;
        int hiddenUpTo = 0;
        for (int i = 0; i < folded.text.length(); i++) {
            for (int length : lengths.headSet(folded.text.length() - i, true)) {
                Secrets.Kind kind = pieces.get(folded.text.substring(i, i + length));
                if (kind != null && i + length > hiddenUpTo) {
                    if (i >= hiddenUpTo) {
                        masked.append(text, copiedUpTo, folded.places[i]).append(markOf(kind));
                    }
                    hiddenUpTo = i + length;
                    copiedUpTo = folded.places[hiddenUpTo - 1] + 1;
                }
            }
        }
        return masked.append(text, copiedUpTo, text.length()).toString();
    }

    /** The value with its texts, numbers and keys masked. */
    public Value apply(Value value) {
        if (value.isList()) {
            return Value.list(value.items().stream().map(this::apply).toList());
        } else if (value.isObject()) {
            Map<String, Value> fields = new LinkedHashMap<>();
            value.fields().forEach((key, field) -> {
                String masked = apply(key);
                // Two secrets of one kind have the same mark, and neither field may be lost.
                fields.put(fields.containsKey(masked) ? masked + " " + (fields.size() + 1) : masked, apply(field));
            });
            return Value.from(fields);
        } else if (!value.isText() && !value.isNumber()) {
            return value;
        }
        String masked = apply(value.text());
        return masked.equals(value.text()) ? value : Value.of(masked);
    }

    /** The kinds whose marks stand in a text that was masked before. */
    public static List<Secrets.Kind> marksIn(String text) {
        return Arrays.stream(Secrets.Kind.values())
                .filter(kind -> text.contains(markOf(kind)))
                .toList();
    }

    /** The texts to search for a value's secrets: the whole, in which a key can label one, and each text in it, unescaped. */
    public static Stream<String> textsOf(Value value) {
        return value.isList() || value.isObject()
                ? Stream.concat(Stream.of(value.text()), value.texts())
                : value.texts();
    }

    private static String markOf(Secrets.Kind kind) {
        return "[masked " + Words.of(kind) + "]";
    }
}
