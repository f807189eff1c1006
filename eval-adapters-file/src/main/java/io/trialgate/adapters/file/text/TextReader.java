package io.trialgate.adapters.file.text;

import io.trialgate.ports.InvalidInputException;
import java.io.IOException;
import java.io.Reader;
import java.util.function.Supplier;

/** Reads a file's text without its byte order mark, and can limit how much a parser reads for one value. */
public final class TextReader extends Reader {
    private final TextFile file;
    private final Reader decoded;
    private long position;
    private long limit = Long.MAX_VALUE;
    private Supplier<InvalidInputException> refusal = () -> new InvalidInputException("the text is too long");

    TextReader(TextFile file, Reader decoded) {
        this.file = file;
        this.decoded = decoded;
    }

    /** Allows this many more characters to be read, and then throws the refusal. */
    public void allow(int characters, Supplier<InvalidInputException> refusal) {
        this.limit = position + characters;
        this.refusal = refusal;
    }

    /** Removes the limit that {@link #allow} set. */
    public void allowAll() {
        limit = Long.MAX_VALUE;
    }

    /** How many characters have been read. */
    public long position() {
        return position;
    }

    /** Reads at most this many characters. */
    public String take(int most) {
        StringBuilder text = new StringBuilder();
        char[] buffer = new char[8192];
        while (text.length() < most) {
            int count = read(buffer, 0, Math.min(buffer.length, most - text.length()));
            if (count < 0) {
                break;
            }
            text.append(buffer, 0, count);
        }
        return text.toString();
    }

    @Override
    public int read(char[] buffer, int start, int length) {
        if (position > limit) {
            throw refusal.get();
        }
        try {
            int count = decoded.read(buffer, start, length);
            boolean atStart = position == 0;
            position += Math.max(0, count);
            if (atStart && count > 1 && (buffer[start] == 0 || buffer[start + 1] == 0)) {
                // UTF-16 is valid UTF-8 as long as it holds only ASCII.
                throw file.misencoded(1);
            } else if (atStart && count > 0 && buffer[start] == '\uFEFF') {
                System.arraycopy(buffer, start + 1, buffer, start, count - 1);
                return count > 1 ? count - 1 : read(buffer, start, length);
            }
            return count;
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    @Override
    public void close() {
        try {
            decoded.close();
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }
}
