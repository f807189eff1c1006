package io.trialgate.domain.value;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes JSON as UTF-8 into a buffer, where it can be hashed and stored without being written twice. Not thread-safe.
 *
 * <p>The canonical form is RFC 8785's, with two exceptions that keep different values apart: numbers keep all their
 * digits, and a lone surrogate is escaped. Fields written one by one with {@link #name} stay in the caller's order.
 */
public final class JsonWriter {
    private final boolean canonical;
    private final JsonBytes out = new JsonBytes();
    private boolean needsComma;
    private boolean differsFromCanonical;

    private JsonWriter(boolean canonical) {
        this.canonical = canonical;
    }

    /** Sorts the keys of values and spells each number one way. */
    public static JsonWriter canonical() {
        return new JsonWriter(true);
    }

    /** Keeps the key order and the decimals that values were given. */
    public static JsonWriter asGiven() {
        return new JsonWriter(false);
    }

    public JsonWriter beginObject() {
        return open('{');
    }

    public JsonWriter endObject() {
        return close('}');
    }

    public JsonWriter beginList() {
        return open('[');
    }

    public JsonWriter endList() {
        return close(']');
    }

    public JsonWriter name(String key) {
        value(Fields.wellFormed(key));
        out.append(':');
        needsComma = false;
        return this;
    }

    /** Writes a field, unless its value is missing. */
    public JsonWriter field(String key, Value value) {
        return value.isMissing() ? this : name(key).value(value);
    }

    /** Writes a field, unless its text is null. */
    public JsonWriter field(String key, @Nullable String text) {
        return text == null ? this : name(key).value(text);
    }

    public JsonWriter value(long number) {
        return literal(Long.toString(number));
    }

    public JsonWriter value(boolean flag) {
        return literal(flag ? "true" : "false");
    }

    public JsonWriter value(String text) {
        open('"');
        out.escaped(text);
        return close('"');
    }

    /** Writes a value; a missing one as null. */
    public JsonWriter value(Value value) {
        return switch (value.kind()) {
            case TEXT -> value(value.text());
            case NUMBER -> number(value.number());
            case BOOLEAN -> value(value.isTrue());
            case LIST -> list(value.items());
            case OBJECT -> object((Fields) value.fields());
            case NULL, MISSING -> literal("null");
        };
    }

    /** Ends a line of JSONL. */
    public JsonWriter newLine() {
        out.append('\n');
        needsComma = false;
        return this;
    }

    /** How many bytes are written. */
    public int size() {
        return out.size();
    }

    /** The fingerprint of what was written after the first {@code start} bytes. */
    public Fingerprint fingerprintFrom(int start) {
        return out.fingerprintFrom(start);
    }

    /** True if what was written since the last call is in the canonical form anyway, so that it can be hashed as it stands. */
    public boolean wroteCanonical() {
        boolean same = !differsFromCanonical;
        differsFromCanonical = false;
        return same;
    }

    /** Forgets what was written and keeps the buffer. */
    public JsonWriter clear() {
        out.clear();
        needsComma = false;
        return this;
    }

    public byte[] toBytes() {
        return out.toBytes();
    }

    @Override
    public String toString() {
        return out.toString();
    }

    private JsonWriter number(BigDecimal number) {
        String spelt = CanonicalNumbers.spell(number);
        differsFromCanonical |= !canonical && !spelt.equals(number.toString());
        return literal(canonical ? spelt : number.toString());
    }

    private JsonWriter list(List<Value> items) {
        beginList();
        items.forEach(this::value);
        return endList();
    }

    private JsonWriter object(Fields fields) {
        beginObject();
        if (canonical) {
            for (String key : fields.sortedKeys()) {
                field(key, fields.getOrDefault(key, Value.MISSING));
            }
        } else {
            differsFromCanonical |= !fields.isSorted();
            fields.forEach(this::field);
        }
        return endObject();
    }

    private JsonWriter literal(String ascii) {
        separate();
        out.ascii(ascii);
        needsComma = true;
        return this;
    }

    private JsonWriter open(char mark) {
        separate();
        out.append(mark);
        needsComma = false;
        return this;
    }

    private JsonWriter close(char mark) {
        out.append(mark);
        needsComma = true;
        return this;
    }

    private void separate() {
        if (needsComma) {
            out.append(',');
        }
    }
}
