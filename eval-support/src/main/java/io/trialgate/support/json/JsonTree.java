package io.trialgate.support.json;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.support.json.Json.MalformedException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Builds one value from a parser's tokens. */
final class JsonTree {
    private final JsonParser parser;
    private final int mostParts;
    private final int deepest;
    private final int largestExponent;
    private int parts;

    JsonTree(JsonParser parser, int mostParts, int deepest, int largestExponent) {
        this.largestExponent = largestExponent;
        this.deepest = deepest;
        this.parser = parser;
        this.mostParts = mostParts;
    }

    static String tooDeep(int levels) {
        return "its nesting is deeper than the limit of " + levels + " levels";
    }

    /** Applies the limits and builds nothing, so that a refusal needs no memory. */
    void countAll() throws MalformedException {
        for (JsonToken token = parser.nextValue(); token != null; token = parser.nextValue()) {
            if (!token.isStructEnd()) {
                count(token);
            }
        }
    }

    Value readAll() throws MalformedException {
        Value value = read(parser.nextToken());
        if (parser.nextToken() != null) {
            throw new MalformedException("there is more text after the value", parser);
        }
        return value;
    }

    Value read(@Nullable JsonToken token) throws MalformedException {
        if (token == null) {
            throw new MalformedException("it is empty", parser);
        }
        count(token);
        return switch (token) {
            case VALUE_STRING -> Value.of(parser.getString());
            case START_OBJECT -> readObject();
            case START_ARRAY -> readList();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> readNumber();
            case VALUE_TRUE -> Value.TRUE;
            case VALUE_FALSE -> Value.FALSE;
            default -> Value.NULL;
        };
    }

    private void count(JsonToken token) throws MalformedException {
        if (++parts > mostParts) {
            throw new MalformedException("it holds more than the limit of " + Words.count(mostParts, "value"), parser);
        } else if (token.isStructStart() && parser.streamReadContext().getNestingDepth() > deepest) {
            throw new MalformedException(tooDeep(deepest), parser);
        }
    }

    private Value readNumber() throws MalformedException {
        if (parser.isNaN() && Double.isNaN(parser.getDoubleValue())) {
            return Value.NULL;
        }
        BigDecimal number;
        try {
            number = parser.isNaN() ? null : parser.getDecimalValue();
        } catch (NumberFormatException e) {
            number = null;
        }
        // Arithmetic on 1e999999999 would take the whole heap.
        if (number == null || Math.abs((long) number.scale()) > largestExponent) {
            throw new MalformedException("a number is too large", parser);
        }
        return Value.of(number);
    }

    private Value readObject() throws MalformedException {
        Value.Builder object = Value.object();
        for (String key = parser.nextName(); key != null; key = parser.nextName()) {
            int before = object.size();
            if (object.put(key, read(parser.nextToken())).size() == before) {
                throw new MalformedException("the key " + Words.quote(key) + " is repeated", parser);
            }
        }
        return object.build();
    }

    private Value readList() throws MalformedException {
        List<Value> items = new ArrayList<>();
        for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            items.add(read(token));
        }
        return Value.list(items);
    }
}
