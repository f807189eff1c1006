package io.trialgate.domain.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The growing UTF-8 buffer behind a {@link JsonWriter}, and the escaping of text into it. */
final class JsonBytes {
    private static final String[] ESCAPES = escapes();
    private static final int MAX_ESCAPE_LENGTH = 6;
    private static final int TEXT_CHUNK = 2048;
    private static final int SHORT_TEXT = 48;
    private static final int HUGE_TEXT = 1 << 18;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long EACH_BYTE = 0x0101010101010101L;

    private byte[] bytes = new byte[64];
    private int size;
    private @Nullable MessageDigest digest;

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    void ascii(String ascii) {
        reserve(ascii.length());
        size = copy(ascii, size);
    }

    /** Writes a string's escaped content, without the quotes. */
    void escaped(String text) {
        for (int next = text.length() < SHORT_TEXT || text.length() > HUGE_TEXT ? 0 : copyAscii(text);
                next < text.length(); ) {
            next = encode(text, next, Math.min(text.length(), next + TEXT_CHUNK));
        }
    }

    Fingerprint fingerprintFrom(int start) {
        if (digest == null) {
            digest = Sha256.start();
        }
        digest.update(bytes, start, size - start);
        return Fingerprint.of(digest.digest());
    }

    byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    @Override
    public String toString() {
        return new String(bytes, 0, size, UTF_8);
    }

    /** Writes as much as it can eight characters at a time, and returns how many. It stops where ASCII ends. */
    private int copyAscii(String text) {
        byte[] in = text.getBytes(ISO_8859_1);
        reserve(2 * in.length);
        byte[] out = bytes;
        int at = size;
        int i = 0;
        while (i + Long.BYTES <= in.length) {
            long word = (long) WORDS.get(in, i);
            WORDS.set(out, at, word);
            // Encoding as Latin-1 turns other characters into question marks, so those need a check too.
            long special = (word
                            | (word - ' ' * EACH_BYTE)
                            | ((word ^ ('"' * EACH_BYTE)) - EACH_BYTE)
                            | ((word ^ ('\\' * EACH_BYTE)) - EACH_BYTE)
                            | ((word ^ ('?' * EACH_BYTE)) - EACH_BYTE))
                    & (EACH_BYTE << 7);
            if (special == 0) {
                i += Long.BYTES;
                at += Long.BYTES;
                continue;
            }
            int plain = Long.numberOfTrailingZeros(special) >>> 3;
            i += plain;
            at += plain;
            char c = text.charAt(i);
            if (c == '"' || c == '\\' || c == '\n') {
                out[at++] = '\\';
                out[at++] = (byte) (c == '\n' ? 'n' : c);
            } else if (c == '?') {
                at++;
            } else {
                break;
            }
            i++;
        }
        size = at;
        return i;
    }

    /** Returns the index after the last character written, which is past {@code end} if a pair straddles it. */
    private int encode(String text, int start, int end) {
        reserve(MAX_ESCAPE_LENGTH * (end - start));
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

    void append(char mark) {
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
