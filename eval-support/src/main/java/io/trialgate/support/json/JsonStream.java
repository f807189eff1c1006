package io.trialgate.support.json;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json.MalformedException;
import java.io.Reader;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Walks through JSON that is too large to hold, or whose lines matter. For one thread; the caller closes the reader. */
public final class JsonStream {
    private final JsonParser parser;

    public JsonStream(Reader text) {
        this(Json.FACTORY, text);
    }

    private JsonStream(JsonFactory factory, Reader text) {
        parser = factory.createParser(ObjectReadContext.empty(), text);
    }

    /** For a data file, which is read as {@link Json#parseRow} does. */
    public static JsonStream ofRows(Reader text) {
        return new JsonStream(Json.ROWS, text);
    }

    /**
     * Moves to the next value, which is inside the current one unless that was read or skipped.
     *
     * @return false at the end of a list, an object or the text
     */
    public boolean next() throws MalformedException {
        try {
            JsonToken token = parser.nextValue();
            return token != null && !token.isStructEnd();
        } catch (JacksonException e) {
            throw Json.malformed(e, line());
        }
    }

    public boolean atList() {
        return parser.hasToken(JsonToken.START_ARRAY);
    }

    public boolean atObject() {
        return parser.hasToken(JsonToken.START_OBJECT);
    }

    /** The current value's key; only within an object. */
    public String key() {
        return parser.currentName();
    }

    /** The line on which the current value starts. */
    public int line() {
        return parser.currentTokenLocation().getLineNr();
    }

    /** Reads the whole of the current value, unless it is made of more than {@code mostParts} values. */
    public Value read(int mostParts) throws MalformedException {
        try {
            return Json.tree(parser, mostParts).read(parser.currentToken());
        } catch (JacksonException e) {
            throw Json.malformed(e, line());
        }
    }

    /** How the number or other single value that was just read is spelt. */
    public String spelling() {
        return parser.getString();
    }

    public void skip() throws MalformedException {
        try {
            parser.skipChildren();
        } catch (JacksonException e) {
            throw Json.malformed(e, line());
        }
    }
}
