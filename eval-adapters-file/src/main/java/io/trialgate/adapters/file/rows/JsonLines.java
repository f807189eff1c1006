package io.trialgate.adapters.file.rows;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.common.io.CharSource;
import io.trialgate.adapters.file.text.TextFile;
import io.trialgate.adapters.file.text.TextReader;
import io.trialgate.domain.value.Location;
import io.trialgate.ports.Problems;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads JSON Lines. The reading thread only finds the line ends, and the thread that takes a chunk parses it. */
final class JsonLines implements Rows {
    /** Matches the start of other JSON: an array, a multi-line object, or pandas' default layout by columns. */
    private static final Pattern OTHER_JSON = Pattern.compile("\\s*+(?:\\[|\\{\\h*+\\R|\\{\"[^\"]*+\":\\{\"0\":)");

    private static final int OPENING_WITHIN = 1024;

    private final TextFile file;
    private final String source;
    private final Problems problems;
    private final long size;
    private final InputStream in;

    /** Never changed once it is filled, since chunks share it. */
    private byte[] buffer = new byte[0];

    /** The buffer's bytes as characters, because the JVM searches a string many bytes at a time. */
    private String searchable = "";

    private char lineEnd = '\n';
    private int start;
    private int line = 1;
    private long bytesRead;
    private boolean ended;

    private JsonLines(TextFile file, Problems problems) {
        this.file = file;
        this.source = file.at(0).source();
        this.problems = problems;
        this.size = file.size();
        this.in = file.encoding().equals(UTF_8) ? file.bytes() : asUtf8(file);
    }

    /** Falls back to {@link JsonRows}, since a file named {@code .jsonl} may hold ordinary JSON. */
    static Rows open(TextFile file, Predicate<String> known, Problems problems) {
        try (TextReader start = file.text()) {
            return OTHER_JSON.matcher(start.take(OPENING_WITHIN)).lookingAt()
                    ? new JsonRows(file, "", known)
                    : new JsonLines(file, problems);
        }
    }

    private static InputStream asUtf8(TextFile file) {
        CharSource text = new CharSource() {
            @Override
            public Reader openStream() {
                return file.text();
            }
        };
        try {
            return text.asByteSource(UTF_8).openStream();
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    @Override
    public @Nullable Chunk next() {
        int[] starts = new int[MAX_IN_A_CHUNK + 1];
        int count = findLines(starts);
        while (count == 0 && !ended) {
            fill();
            count = findLines(starts);
        }
        if (count == 0) {
            return null;
        }
        byte[] bytes = buffer;
        int first = line;
        int lines = count;
        line += count;
        return action -> {
            for (int i = 0; i < lines && !problems.isFull(); i++) {
                parse(bytes, starts[i], starts[i + 1] - 1, first + i, action);
            }
        };
    }

    /** Fills in the offset of each complete line, and of the line after them. Returns the number of lines. */
    private int findLines(int[] starts) {
        int count = 0;
        starts[0] = start;
        while (count < MAX_IN_A_CHUNK && start < searchable.length() && start - starts[0] < CHUNK_SIZE) {
            int end = searchable.indexOf(lineEnd, start);
            if (end < 0 && !ended) {
                break;
            }
            start = (end < 0 ? searchable.length() : end) + 1;
            starts[++count] = start;
        }
        return count;
    }

    private void fill() {
        int kept = searchable.length() - start;
        if (kept >= Row.MAX_SIZE) {
            throw Row.tooLarge(file.at(line));
        }
        byte[] filled = new byte[Math.min(Row.MAX_SIZE, Math.max(CHUNK_SIZE, 2 * kept))];
        System.arraycopy(buffer, start, filled, 0, kept);
        int length;
        try {
            length = kept + in.readNBytes(filled, kept, filled.length - kept);
        } catch (IOException e) {
            throw file.unreadable(e);
        }
        ended = length < filled.length;
        buffer = filled;
        searchable = new String(filled, 0, length, ISO_8859_1);
        if (bytesRead == 0 && searchable.lastIndexOf(0, 3) >= 0) {
            throw file.misencoded(1);
        } else if (bytesRead == 0 && searchable.indexOf('\n') < 0 && searchable.contains("}\r{")) {
            lineEnd = '\r';
        }
        bytesRead += length - kept;
        start = 0;
    }

    private void parse(byte[] bytes, int from, int end, int number, Consumer<Row> action) {
        int first = from;
        // Files that were joined end to end have a byte order mark on a later line too.
        if (end - first >= 3
                && bytes[first] == (byte) 0xEF
                && bytes[first + 1] == (byte) 0xBB
                && bytes[first + 2] == (byte) 0xBF) {
            first += 3;
        }
        while (first < end && (bytes[first] == ' ' || bytes[first] == '\t' || bytes[first] == '\r')) {
            first++;
        }
        if (first == end) {
            return;
        }
        Location location = new Location(source, number);
        try {
            action.accept(
                    new Row(Json.parseRow(bytes, first, end - first, Json.MAX_ROW_VALUES), location, false, null));
        } catch (Json.MalformedException e) {
            if (Utf8.isWellFormed(bytes, first, end - first)) {
                problems.add(location, "not valid JSON: " + e.getMessage());
            } else {
                problems.addAll(file.misencoded(number));
            }
        }
    }

    @Override
    public boolean inList() {
        return false;
    }

    @Override
    public double progress() {
        return Math.min(1, bytesRead / (double) Math.max(1, size));
    }

    @Override
    public void close() {
        try {
            in.close();
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }
}
