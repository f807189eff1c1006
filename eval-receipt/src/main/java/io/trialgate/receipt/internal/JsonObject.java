package io.trialgate.receipt.internal;

import io.trialgate.receipt.ReceiptException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;

/** As much of JSON as a receipt needs: objects, lists and texts. A number or a flag is read as its text. */
public final class JsonObject {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private final Map<String, Object> fields = new LinkedHashMap<>();

    private JsonObject() {}

    public static JsonObject parse(byte[] utf8) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), utf8)) {
            if (parser.nextToken() != null && read(parser) instanceof JsonObject object && parser.nextToken() == null) {
                return object;
            }
            throw malformed("it is not one JSON object");
        } catch (JacksonException e) {
            throw malformed("it is not JSON, or is cut short");
        }
    }

    public boolean has(String key) {
        return fields.containsKey(key);
    }

    public String text(String key) {
        return require(key, fields.get(key), String.class);
    }

    public JsonObject object(String key) {
        return require(key, fields.get(key), JsonObject.class);
    }

    public List<JsonObject> objects(String key) {
        List<?> items = require(key, fields.get(key), List.class);
        return items.stream().map(item -> require(key, item, JsonObject.class)).toList();
    }

    /** An object whose values are all texts. */
    public Map<String, String> texts(String key) {
        JsonObject object = object(key);
        return object.fields.keySet().stream().collect(Collectors.toUnmodifiableMap(name -> name, object::text));
    }

    public static ReceiptException malformed(String why) {
        return new ReceiptException("this is not a receipt: " + why);
    }

    private static <T> T require(String key, @Nullable Object value, Class<T> type) {
        if (!type.isInstance(value)) {
            throw malformed("'" + key + "' is missing, or of the wrong kind");
        }
        return type.cast(value);
    }

    private static Object read(JsonParser parser) {
        if (parser.isExpectedStartObjectToken()) {
            JsonObject object = new JsonObject();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                parser.nextToken();
                object.fields.put(name, read(parser));
            }
            return object;
        } else if (parser.isExpectedStartArrayToken()) {
            List<Object> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(read(parser));
            }
            return items;
        }
        return parser.getString();
    }
}
