package io.trialgate.runtime.internal.traces;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.privacy.HalfWidth;
import io.trialgate.domain.privacy.Secrets;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.LongIntMap;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.trial.ControlReader;
import io.trialgate.support.json.Json;
import io.trialgate.support.text.BoundedPattern;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.MatchResult;

/**
 * Replaces secrets with placeholders such as {@code [EMAIL_1]}. The number says only when a value was first seen, so
 * unlike a hash it cannot confirm a guess.
 */
final class TraceRedactor {
    private static final String EXTRA = "REDACTED";
    private static final CharMatcher PUNCTUATION = CharMatcher.anyOf(" .()-");

    private final boolean builtIn;
    private final List<BoundedPattern> patterns;
    private final SortedMap<String, LongIntMap> byLabel = new TreeMap<>();

    private record Match(String label, int start, int end) {}

    TraceRedactor(boolean builtIn, List<BoundedPattern> patterns) {
        this.builtIn = builtIn;
        this.patterns = patterns;
    }

    /** Redacts every text in a value, except keys, roles and times, which the importer wrote. */
    Value redact(Value value) {
        if (Message.isChat(value)) {
            return Message.toValue(Message.listFrom(value).stream()
                    .map(message -> Message.of(message.role(), redact(message.text())))
                    .toList());
        } else if (value.isList()) {
            return Value.list(value.items().stream().map(this::redact).toList());
        } else if (value.isObject()) {
            Value.Builder object = Value.object();
            value.fields().forEach((key, field) -> object.put(key, key.equals("time") ? field : redact(field)));
            return object.build();
        }
        return value.isText() ? Value.of(redact(value.text())) : value;
    }

    /** Redacts a tool's arguments or result: its keys, texts and numbers. A redacted number becomes a text. */
    Value redactData(Value data) {
        return redactData("", data);
    }

    private Value redactData(String key, Value data) {
        if (data.isList()) {
            return Value.list(
                    data.items().stream().map(item -> redactData(key, item)).toList());
        } else if (data.isObject()) {
            Value.Builder object = Value.object();
            data.fields().forEach((name, field) -> object.put(redact(name), redactData(name, field)));
            return object.build();
        } else if (!data.isText() && !data.isNumber()) {
            return data;
        }
        // JSON within a text can hide a secret behind its escapes.
        Value inner = ControlReader.structured(data);
        Value cleanInner = inner.equals(data) ? inner : redactData(key, inner);
        String text = cleanInner.equals(inner) ? redactUnder(key, data.text()) : Json.write(cleanInner);
        return text.equals(data.text()) ? data : Value.of(text);
    }

    /** Some secrets, such as passwords, are known only by the key that they stand under. */
    private String redactUnder(String key, String text) {
        String label = "\"" + key + "\": \"";
        String labelled = label + text + "\"";
        List<Match> all = find(text, HalfWidth.of(text));
        find(labelled, HalfWidth.of(labelled)).stream()
                .map(match -> new Match(
                        match.label(),
                        Math.max(0, match.start() - label.length()),
                        Math.min(text.length(), match.end() - label.length())))
                .filter(match -> match.start() < match.end())
                .forEach(all::add);
        return replace(text, all);
    }

    String redact(String text) {
        return replace(text, find(text, HalfWidth.of(text)));
    }

    private String replace(String text, List<Match> all) {
        String narrow = all.isEmpty() ? text : HalfWidth.of(text);
        all.sort(Comparator.comparingInt(Match::start).thenComparingInt(found -> -found.end()));
        StringBuilder out = new StringBuilder();
        int done = 0;
        for (int i = 0; i < all.size(); ) {
            Match first = all.get(i++);
            out.append(text, done, first.start());
            done = first.end();
            while (i < all.size() && all.get(i).start() < done) {
                done = Math.max(done, all.get(i++).end());
            }
            out.append(placeholder(first.label(), narrow.substring(first.start(), done)));
        }
        return all.isEmpty() ? text : out.append(text, done, text.length()).toString();
    }

    private List<Match> find(String text, String narrow) {
        List<Match> all = new ArrayList<>();
        if (builtIn) {
            Secrets.find(narrow).forEach(match -> all.add(new Match(match.kind().name(), match.start(), match.end())));
        }
        for (BoundedPattern pattern : patterns) {
            for (String form : narrow.equals(text) ? List.of(text) : List.of(text, narrow)) {
                matches(pattern, form).forEach(match -> all.add(new Match(EXTRA, match.start(), match.end())));
            }
        }
        return all;
    }

    private static List<MatchResult> matches(BoundedPattern pattern, String text) {
        try {
            return pattern.matches(text);
        } catch (Failure runaway) {
            throw new InvalidInputException(runaway.getMessage());
        }
    }

    private String placeholder(String label, String value) {
        String usual = switch (label) {
            case "EMAIL" -> Ascii.toLowerCase(value);
            case "PHONE" ->
                PUNCTUATION
                        .removeFrom(value)
                        .replaceFirst("^\\+(?:81|44)0?", "0")
                        .replaceFirst("^\\+?1(?=\\d{10}$)", "");
            case "CARD", "IBAN", "MY_NUMBER", "POSTAL_CODE" -> PUNCTUATION.removeFrom(value);
            default -> value;
        };
        int number = 1
                + byLabel.computeIfAbsent(label, unused -> new LongIntMap())
                        .number(Fingerprint.of(Value.of(usual)).high());
        return "[" + label + "_" + number + "]";
    }

    /** How many different values of each kind were replaced. */
    Map<String, Long> counts() {
        Map<String, Long> counts = new TreeMap<>();
        byLabel.forEach((label, seen) -> counts.put(Ascii.toLowerCase(label), (long) seen.size()));
        return counts;
    }

    /** The extra patterns are not quoted, since they may spell out what they hide. */
    String describe() {
        String extra = Words.count(patterns.size(), "extra pattern");
        if (!builtIn) {
            return patterns.isEmpty() ? "none" : "only " + extra;
        }
        return "credentials and personal identifiers, found by their form"
                + (patterns.isEmpty() ? "" : ", and " + extra);
    }
}
