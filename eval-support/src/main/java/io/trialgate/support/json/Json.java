package io.trialgate.support.json;

import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Value;
import java.util.function.Consumer;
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
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.util.JsonRecyclerPools;

/**
 * JSON to and from {@link Value}. Reading is strict: one value and nothing after it, no repeated key, and at most
 * {@value #MAX_DEPTH} levels and a million values.
 */
public final class Json {
    public static final int MAX_DEPTH = 200;
    /** The most values in one row of a data file. */
    public static final int MAX_ROW_VALUES = 500_000;

    private static final int MAX_VALUES = 1_000_000;
    private static final int MAX_EXPONENT = 100_000;

    /** A little over 16 MB, so that a reader with a limit of that size is the one to say what was too large. */
    private static final int MAX_TEXT_LENGTH = (16 << 20) + (128 << 10);

    static final JsonFactory FACTORY = factory(StreamReadConstraints.builder().maxStringLength(MAX_TEXT_LENGTH));

    static final JsonFactory ROWS =
            FACTORY.rebuild().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

    private static final JsonFactory RECORDS = factory(StreamReadConstraints.builder()
            .maxStringLength(Integer.MAX_VALUE)
            .maxNameLength(Integer.MAX_VALUE)
            .maxNumberLength(MAX_EXPONENT));

    private static final Pattern OPENING_FENCE =
            Pattern.compile("`{3,}+(?:[\\w+#-]{1,20}+[ \\t]*+\\r?\\n|(?i:json[c5]?))?");

    private static final Pattern COMMA_TOO_MANY =
            Pattern.compile("(?s)Unexpected character \\('[]}]'.*: (was expecting double-quote|expected a v).*");
    private static final Pattern ADVICE_ON_SETTINGS = Pattern.compile(
            "(?s)(: was expecting \\(JSON|: enable `|: expected a valid value| \\(for \\w+ starting at| \\(not recognized as one since).*");

    private Json() {}

    public static Value parse(String text) throws MalformedException {
        return parse(() -> FACTORY.createParser(ObjectReadContext.empty(), text), text.length(), MAX_VALUES);
    }

    public static Value parse(byte[] utf8) throws MalformedException {
        return parse(utf8, 0, utf8.length);
    }

    public static Value parse(byte[] utf8, int start, int length) throws MalformedException {
        return parse(utf8, start, length, MAX_VALUES);
    }

    /** Refuses more than {@code mostParts} values, each of which takes far more memory than its text. */
    public static Value parse(byte[] utf8, int start, int length, int mostParts) throws MalformedException {
        return parse(() -> FACTORY.createParser(ObjectReadContext.empty(), utf8, start, length), length, mostParts);
    }

    /** Reads a data file's row, in which {@code NaN}, Python's spelling of an empty cell, is null. */
    public static Value parseRow(byte[] utf8, int start, int length, int mostParts) throws MalformedException {
        return parse(() -> ROWS.createParser(ObjectReadContext.empty(), utf8, start, length), length, mostParts);
    }

    /** Reads a record that Trialgate wrote. The limits are wider, since a record wraps values that may be at the limits. */
    public static Value parseRecord(byte[] utf8, int start, int length) throws MalformedException {
        try (JsonParser parser = RECORDS.createParser(ObjectReadContext.empty(), utf8, start, length)) {
            return recordTree(parser).readAll();
        } catch (JacksonException e) {
            throw malformed(e, 1);
        }
    }

    /** Reads one record per line with one parser, since making a parser costs as much as reading a short record. */
    public static void parseRecords(byte[] utf8, Consumer<Value> reader) throws MalformedException {
        try (JsonParser parser = RECORDS.createParser(ObjectReadContext.empty(), utf8)) {
            for (int line = 1; parser.nextToken() != null; line++) {
                Value record = recordTree(parser).read(parser.currentToken());
                if (parser.currentLocation().getLineNr() != line) {
                    throw new MalformedException("line " + line + " does not hold exactly one value", parser);
                }
                reader.accept(record);
            }
        } catch (JacksonException e) {
            throw malformed(e, 1);
        }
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

    /** What a text holds as JSON, or else the text itself. */
    public static Value parseOrText(String text) {
        try {
            return parse(text);
        } catch (MalformedException notJson) {
            return Value.of(text);
        }
    }

    /** On one line, with keys and numbers as they were given. */
    public static String write(Value value) {
        return JsonWriter.asGiven().value(value).toString();
    }

    private static JsonTree recordTree(JsonParser parser) {
        return new JsonTree(parser, Integer.MAX_VALUE, 3 * MAX_DEPTH, 2 * MAX_EXPONENT);
    }

    private static JsonFactory factory(StreamReadConstraints.Builder limits) {
        return JsonFactory.builder()
                .streamReadConstraints(limits.maxNestingDepth(4 * MAX_DEPTH).build())
                // The table of field names is only a cache, and hostile or odd keys must not make reading fail.
                .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
                // A parser is made for every row, so its buffers must be cheap to get.
                .recyclerPool(JsonRecyclerPools.threadLocalPool())
                .build();
    }

    private static Value parse(Supplier<JsonParser> open, int length, int mostParts) throws MalformedException {
        try (JsonParser parser = open.get()) {
            // Each value takes two characters or more.
            if (length / 2 >= mostParts) {
                try (JsonParser ahead = open.get()) {
                    tree(ahead, mostParts).countAll();
                }
            }
            return tree(parser, mostParts).readAll();
        } catch (JacksonException e) {
            throw malformed(e, 1);
        }
    }

    static JsonTree tree(JsonParser parser, int mostParts) {
        return new JsonTree(parser, mostParts, MAX_DEPTH, MAX_EXPONENT);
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
            return switch (message.split(" ", 2)[0]) {
                case "Document" -> JsonTree.tooDeep(MAX_DEPTH);
                case "String" -> "a text is longer than the limit of 16 MB";
                case "Name" -> "a key is longer than the limit of 50,000 bytes";
                default -> "a number is longer than the limit of 1,000 digits";
            };
        } else if (COMMA_TOO_MANY.matcher(message).matches()) {
            return "a value is missing before a closing bracket; is there a comma too many?";
        }
        return ADVICE_ON_SETTINGS.matcher(message).replaceFirst("");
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
