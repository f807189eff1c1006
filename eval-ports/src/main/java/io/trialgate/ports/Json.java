package io.trialgate.ports;

import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;

/**
 * JSON to and from {@link Value}. Reading is strict: one value and nothing after it, no repeated key, and at most
 * {@value #DEEPEST} levels.
 */
public final class Json {
    public static final int DEEPEST = 200;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(DEEPEST).build())
            // The table of field names is only a cache, and hostile or odd keys must not make reading fail.
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .build();
    private static final int LARGEST_EXPONENT = 100_000;

    private Json() {}

    public static Value parse(String text) throws MalformedException {
        return parse(() -> FACTORY.createParser(ObjectReadContext.empty(), text));
    }

    public static Value parse(byte[] utf8) throws MalformedException {
        return parse(utf8, 0, utf8.length);
    }

    public static Value parse(byte[] utf8, int start, int length) throws MalformedException {
        return parse(() -> FACTORY.createParser(ObjectReadContext.empty(), utf8, start, length));
    }

    /** On one line, with keys and numbers as they were given. */
    public static String write(Value value) {
        return JsonWriter.asGiven().value(value).toString();
    }

    private static Value parse(Supplier<JsonParser> open) throws MalformedException {
        try (JsonParser parser = open.get()) {
            Value value = read(parser, parser.nextToken());
            if (parser.nextToken() != null) {
                throw new MalformedException("there is more text after the value", parser);
            }
            return value;
        } catch (JacksonException e) {
            throw new MalformedException(
                    explain(e), e.getLocation() == null ? 1 : e.getLocation().getLineNr());
        } catch (NumberFormatException e) {
            throw new MalformedException("a number is too large", 1);
        }
    }

    private static Value read(JsonParser parser, @Nullable JsonToken token) throws MalformedException {
        if (token == null) {
            throw new MalformedException("it is empty", parser);
        }
        return switch (token) {
            case VALUE_STRING -> Value.of(parser.getString());
            case START_OBJECT -> readObject(parser);
            case START_ARRAY -> readList(parser);
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> readNumber(parser);
            case VALUE_TRUE -> Value.TRUE;
            case VALUE_FALSE -> Value.FALSE;
            default -> Value.NULL;
        };
    }

    private static Value readNumber(JsonParser parser) throws MalformedException {
        BigDecimal number = parser.getDecimalValue();
        // Arithmetic on 1e999999999 would take the whole heap.
        if (Math.abs((long) number.scale()) > LARGEST_EXPONENT) {
            throw new MalformedException("a number is too large", parser);
        }
        return Value.of(number);
    }

    private static Value readObject(JsonParser parser) throws MalformedException {
        Value.Builder object = Value.object();
        for (String key = parser.nextName(); key != null; key = parser.nextName()) {
            int before = object.size();
            if (object.put(key, read(parser, parser.nextToken())).size() == before) {
                throw new MalformedException("the key " + Words.quote(key) + " is repeated", parser);
            }
        }
        return object.build();
    }

    private static Value readList(JsonParser parser) throws MalformedException {
        List<Value> items = new ArrayList<>();
        for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            items.add(read(parser, token));
        }
        return Value.list(items);
    }

    /** Jackson's own messages go on to name its settings, which a user cannot change. */
    private static String explain(JacksonException failure) {
        String message = String.valueOf(failure.getOriginalMessage());
        if (failure instanceof UnexpectedEndOfInputException || message.startsWith("Unexpected end-of-input")) {
            return "it ends before the value is complete";
        } else if (failure instanceof StreamConstraintsException) {
            return message.replaceFirst(", from `.*", ")");
        }
        return message.replaceFirst(
                "(?s)(: was expecting \\(JSON|: enable `|: expected a valid value| \\(for \\w+ starting at| \\(not recognized as one since).*",
                "");
    }

    /** The text is not JSON. Model outputs often are not, so it has no stack trace. */
    public static final class MalformedException extends Exception {
        private static final long serialVersionUID = 1;

        private final int line;

        private MalformedException(String message, JsonParser parser) {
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
