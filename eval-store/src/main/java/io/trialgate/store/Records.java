package io.trialgate.store;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Store;
import io.trialgate.support.json.Json;
import java.time.DateTimeException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads and writes the small JSON records of a store, each of which states its format. */
final class Records {
    /** The format that is written. It only adds optional fields and blobs to format 1, so one reader serves both. */
    static final int FORMAT = 2;

    private Records() {}

    static Value.Builder start() {
        return Value.object().put("format", FORMAT);
    }

    static byte[] bytes(Value record) {
        return JsonWriter.asGiven().value(record).newLine().toBytes();
    }

    static byte[] bytes(Value.Builder record) {
        return bytes(record.build());
    }

    static byte[] bytes(Record fields) {
        return bytes(RecordMapper.write(start(), fields));
    }

    /** Encodes a record with its own digest added, so that an edit is detected. */
    static byte[] bytesWithDigest(Value.Builder fields) {
        Value record = fields.build();
        return bytes(record.toBuilder().put("digest", digest(record)));
    }

    @CanIgnoreReturnValue
    static Value requireIntact(Value record) {
        checkArgument(digest(record).equals(text(record, "digest")), "it has changed since it was written");
        return record;
    }

    /** Decodes a record. One that is damaged or of a newer format is refused by name. */
    static <T> T read(String name, byte[] bytes, Function<Value, T> decode) {
        return decoding(name, () -> decode.apply(requireKnownFormat(name, Json.parseRecord(bytes, 0, bytes.length))));
    }

    static <T extends Record> T read(String name, byte[] bytes, Class<T> type) {
        return read(name, bytes, json -> RecordMapper.read(json, type));
    }

    /** Empty if there is no such blob. */
    static <T extends Record> Optional<T> find(Store store, String name, Class<T> type) {
        return store.get(name).map(bytes -> read(name, bytes, type));
    }

    /** Reads a record that must exist, and must match the digest that {@link #bytesWithDigest} gave it. */
    static <T> T readIntact(Store store, String name, Function<Value, T> decode) {
        return read(name, require(store, name), json -> decode.apply(requireIntact(json)));
    }

    static Value requireKnownFormat(String name, Value record) {
        int format = record.get("format").number().intValueExact();
        if (format > FORMAT) {
            throw new InvalidInputException(name + " has format " + format
                    + ", from a newer Trialgate; this one reads up to format " + FORMAT + ". Upgrade Trialgate");
        }
        checkArgument(format >= 1, "there is no format %s", format);
        return record;
    }

    /** Hands each line of JSONL to {@code reader}. */
    static void readLines(String name, byte[] bytes, Consumer<Value> reader) {
        decoding(name, () -> {
            checkArgument(bytes.length == 0 || bytes[bytes.length - 1] == '\n', "its last line is cut short");
            Json.parseRecords(bytes, reader);
            return bytes;
        });
    }

    /** Hands rows that were read from a blob to {@code reader}, which may find them damaged. */
    static void readRows(String name, List<Value> rows, Consumer<Value> reader) {
        decoding(name, () -> {
            rows.forEach(reader);
            return rows;
        });
    }

    /** A blob that must be there. */
    static byte[] require(Store store, String name) {
        return store.get(name).orElseThrow(() -> missing(name));
    }

    /** A blob that must be there, and must have this SHA-256. */
    @CanIgnoreReturnValue
    static byte[] require(Store store, String name, String digest) {
        byte[] bytes = require(store, name);
        if (!Sha256.of(bytes).equals(digest)) {
            throw changed(name);
        }
        return bytes;
    }

    static InvalidInputException missing(String name) {
        return damaged(name, "is missing");
    }

    static InvalidInputException changed(String name) {
        return damaged(name, "has changed since it was written");
    }

    static InvalidInputException damaged(String name, String how) {
        return new InvalidInputException("the store is damaged: " + name + " " + how);
    }

    /** A field that must be text. */
    static String text(Value record, String key) {
        checkArgument(record.get(key).isText(), "'%s' is missing", key);
        return record.get(key).text();
    }

    static @Nullable String optionalText(Value record, String key) {
        return record.get(key).isAbsent() ? null : record.get(key).text();
    }

    static long whole(Value record, String key, long fallback) {
        return record.get(key).isAbsent() ? fallback : whole(record, key);
    }

    static long whole(Value record, String key) {
        return record.get(key).number().longValueExact();
    }

    static List<String> texts(Value list) {
        return list.items().isEmpty()
                ? List.of()
                : list.items().stream().map(Value::text).toList();
    }

    static <E extends Enum<E>> E constant(Class<E> type, Value record, String key) {
        return Enum.valueOf(type, text(record, key).toUpperCase(Locale.ROOT));
    }

    private static String digest(Value record) {
        return Sha256.of(record.toBuilder().put("digest", Value.NULL).build());
    }

    private static <T> T decoding(String name, Decoder<T> decoder) {
        try {
            return decoder.decode();
        } catch (Json.MalformedException
                | IllegalArgumentException
                | IllegalStateException
                | ArithmeticException
                | DateTimeException e) {
            throw damaged(name, "cannot be read: " + e.getMessage());
        }
    }

    private interface Decoder<T> {
        T decode() throws Json.MalformedException;
    }
}
