package io.trialgate.domain.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes JSON as UTF-8 into a buffer, where it can be hashed and stored without being written twice. Not thread-safe.
 *
 * <p>The canonical form is RFC 8785's, with two exceptions that keep different values apart: numbers keep all their
 * digits, and a lone surrogate is escaped. Fields written one by one with {@link #name} stay in the caller's order.
 */
public final class JsonWriter {
    private static final String[] ESCAPES = escapes();
    private static final int LONGEST_ESCAPE = 6;
    private static final int TEXT_CHUNK = 2048;

    private final boolean canonical;
    private byte[] bytes = new byte[64];
    private int size;
    private boolean needsComma;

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
        value(Fields.wellFormed(key)).append(':');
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
        for (int next = 0; next < text.length(); ) {
            next = encode(text, next, Math.min(text.length(), next + TEXT_CHUNK));
        }
        return close('"');
    }

    /** Writes a value; a missing one as null. */
    public JsonWriter value(Value value) {
        return switch (value.kind()) {
            case TEXT -> value(value.text());
            case NUMBER ->
                literal(
                        canonical
                                ? CanonicalNumbers.spell(value.number())
                                : value.number().toString());
            case BOOLEAN -> value(value.isTrue());
            case LIST -> list(value.items());
            case OBJECT -> object((Fields) value.fields());
            case NULL, MISSING -> literal("null");
        };
    }

    /** Ends a line of JSONL. */
    public JsonWriter newLine() {
        append('\n');
        needsComma = false;
        return this;
    }

    /** How many bytes are written. */
    public int size() {
        return size;
    }

    /** The fingerprint of what was written after the first {@code start} bytes. */
    public Fingerprint fingerprintFrom(int start) {
        return Fingerprint.of(bytes, start, size - start);
    }

    /** Forgets what was written and keeps the buffer. */
    public JsonWriter clear() {
        size = 0;
        needsComma = false;
        return this;
    }

    public byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    @Override
    public String toString() {
        return new String(bytes, 0, size, UTF_8);
    }

    private JsonWriter list(List<Value> items) {
        beginList();
        for (int i = 0; i < items.size(); i++) {
            value(items.get(i));
        }
        return endList();
    }

    private JsonWriter object(Fields fields) {
        beginObject();
        if (canonical && fields.size() > 1) {
            String[] keys = new String[fields.size()];
            Arrays.setAll(keys, fields::keyAt);
            Arrays.sort(keys);
            for (String key : keys) {
                field(key, fields.getOrDefault(key, Value.MISSING));
            }
        } else {
            for (int i = 0; i < fields.size(); i++) {
                field(fields.keyAt(i), fields.valueAt(i));
            }
        }
        return endObject();
    }

    /** Returns the index after the last character written, which is past {@code end} if a pair straddles it. */
    private int encode(String text, int start, int end) {
        reserve(LONGEST_ESCAPE * (end - start));
        byte[] out = bytes;
        int at = size;
        int i = start;
        for (; i < end; i++) {
            char c = text.charAt(i);
            if (c < 0x80) {
                if (c == '"') {
                    out[at++] = '\\';
                    out[at++] = '"';
                } else if (c >= ' ' && c != '\\') {
                    out[at++] = (byte) c;
                } else {
                    at = copy(ESCAPES[c], at);
                }
            } else if (c < 0x800) {
                out[at++] = (byte) (0xc0 | (c >> 6));
                out[at++] = continuation(c);
            } else if (!Character.isSurrogate(c)) {
                out[at++] = (byte) (0xe0 | (c >> 12));
                out[at++] = continuation(c >> 6);
                out[at++] = continuation(c);
            } else if (text.codePointAt(i) == c) {
                at = copy(hexEscape(c), at);
            } else {
                int point = text.codePointAt(i++);
                out[at++] = (byte) (0xf0 | (point >> 18));
                out[at++] = continuation(point >> 12);
                out[at++] = continuation(point >> 6);
                out[at++] = continuation(point);
            }
        }
        size = at;
        return i;
    }

    private static byte continuation(int bits) {
        return (byte) (0x80 | (bits & 0x3f));
    }

    private int copy(String ascii, int at) {
        for (int i = 0; i < ascii.length(); i++) {
            bytes[at + i] = (byte) ascii.charAt(i);
        }
        return at + ascii.length();
    }

    private JsonWriter literal(String ascii) {
        separate();
        reserve(ascii.length());
        size = copy(ascii, size);
        needsComma = true;
        return this;
    }

    private JsonWriter open(char mark) {
        separate();
        append(mark);
        needsComma = false;
        return this;
    }

    private JsonWriter close(char mark) {
        append(mark);
        needsComma = true;
        return this;
    }

    private void separate() {
        if (needsComma) {
            append(',');
        }
    }

    private void append(char mark) {
        reserve(1);
        bytes[size++] = (byte) mark;
    }

    private void reserve(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(size + more, 2 * bytes.length));
        }
    }

    private static String hexEscape(int c) {
        return "\\u" + HexFormat.of().toHexDigits((char) c);
    }

    private static String[] escapes() {
        String[] escapes = new String['\\' + 1];
        for (int c = 0; c < escapes.length; c++) {
            int named = "\b\t\n\f\r\\".indexOf(c);
            escapes[c] = named < 0 ? hexEscape(c) : "\\" + "btnfr\\".charAt(named);
        }
        return escapes;
    }
}
