package io.trialgate.ports;

import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Value;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.JsonRecyclerPools;

/**
 * JSON to and from {@link Value}. Reading is strict: one value and nothing after it, no repeated key, and at most
 * {@value #DEEPEST} levels.
 */
public final class Json {
    public static final int DEEPEST = 200;

    static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(4 * DEEPEST).build())
            // The table of field names is only a cache, and hostile or odd keys must not make reading fail.
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            // A parser is made for every row, so its buffers must be cheap to get.
            .recyclerPool(JsonRecyclerPools.threadLocalPool())
            .build();

    private static final Pattern OPENING_FENCE = Pattern.compile("```+(?i:json[c5]?)?");

    private Json() {}

    public static Value parse(String text) throws MalformedException {
        return parse(() -> FACTORY.createParser(ObjectReadContext.empty(), text), Integer.MAX_VALUE, DEEPEST);
    }

    public static Value parse(byte[] utf8) throws MalformedException {
        return parse(utf8, 0, utf8.length);
    }

    public static Value parse(byte[] utf8, int start, int length) throws MalformedException {
        return parse(utf8, start, length, Integer.MAX_VALUE);
    }

    /** Refuses more than {@code mostParts} values, each of which takes far more memory than its text. */
    public static Value parse(byte[] utf8, int start, int length, int mostParts) throws MalformedException {
        return parse(() -> FACTORY.createParser(ObjectReadContext.empty(), utf8, start, length), mostParts, DEEPEST);
    }

    /** Reads a record that wraps values which were themselves read at the limit of depth, and so is allowed more. */
    public static Value parseRecord(byte[] utf8, int start, int length) throws MalformedException {
        return parse(
                () -> FACTORY.createParser(ObjectReadContext.empty(), utf8, start, length),
                Integer.MAX_VALUE,
                3 * DEEPEST);
    }

    /**
     * What stands inside a Markdown code block, or else the text as it is. The block must be the whole text: with prose
     * or a second block beside it, which JSON was meant is a guess.
     */
    public static String unfenced(String text) {
        String block = text.strip();
        Matcher opening = OPENING_FENCE.matcher(block);
        if (!opening.lookingAt() || !block.endsWith("```")) {
            return text;
        }
        int end = block.length();
        while (end > opening.end() && block.charAt(end - 1) == '`') {
            end--;
        }
        return block.substring(opening.end(), end);
    }

    /** On one line, with keys and numbers as they were given. */
    public static String write(Value value) {
        return JsonWriter.asGiven().value(value).toString();
    }

    private static Value parse(Supplier<JsonParser> open, int mostParts, int deepest) throws MalformedException {
        try (JsonParser parser = open.get()) {
            Value value = new JsonTree(parser, mostParts, deepest).read(parser.nextToken());
            if (parser.nextToken() != null) {
                throw new MalformedException("there is more text after the value", parser);
            }
            return value;
        } catch (JacksonException e) {
            throw malformed(e, 1);
        }
    }

    static MalformedException malformed(JacksonException failure, int line) {
        return new MalformedException(
                explain(failure),
                failure.getLocation() == null ? line : failure.getLocation().getLineNr());
    }

    /** Jackson's own messages go on to name its settings, which a user cannot change. */
    private static String explain(JacksonException failure) {
        String message = String.valueOf(failure.getOriginalMessage());
        if (failure instanceof UnexpectedEndOfInputException || message.startsWith("Unexpected end-of-input")) {
            return "it ends before the value is complete";
        } else if (failure instanceof StreamConstraintsException) {
            return message.replaceFirst(", from `.*", ")");
        } else if (message.matches(
                "(?s)Unexpected character \\('[]}]'.*: (was expecting double-quote|expected a v).*")) {
            return "a value is missing before a closing bracket; is there a comma too many?";
        }
        return message.replaceFirst(
                "(?s)(: was expecting \\(JSON|: enable `|: expected a valid value| \\(for \\w+ starting at| \\(not recognized as one since).*",
                "");
    }

    /** The text is not JSON. Model outputs often are not, so it has no stack trace. */
    public static final class MalformedException extends Exception {
        private static final long serialVersionUID = 1;

        private final int line;

        MalformedException(String message, JsonParser parser) {
            this(message, parser.currentLocation().getLineNr());
        }

        private MalformedException(String message, int line) {
            super(message, null, false, false);
            this.line = Math.max(1, line);
        }

        /** The line within the text, from 1. */
        public int line() {
            return line;
        }
    }
}
