package io.trialgate.domain.internal.results;

import com.google.common.primitives.Bytes;
import io.trialgate.domain.internal.statistics.Moments;
import io.trialgate.domain.value.Fingerprint;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Packs a case's scores into a few dozen bytes. Names and counts repeat, so a row holds only their numbers. */
final class CaseCodec {
    private final Dictionary<String> names = new Dictionary<>();
    private final Dictionary<StatusCounts> counts = new Dictionary<>();
    private byte[] buffer = new byte[64];
    private int size;

    byte[] pack(CaseScore score) {
        size = 0;
        write(score.id());
        write(score.content.high());
        write(score.content.low());
        write(score.tags.size());
        score.tags.forEach(tag -> write(names.numberOf(tag)));
        write(score.overall);
        write(score.byGrader.size());
        score.byGrader.forEach((grader, summary) -> {
            write(names.numberOf(grader));
            write(summary);
        });
        for (long[] times : score.times) {
            write(times.length);
            for (long millis : times) {
                write(millis);
            }
        }
        return Arrays.copyOf(buffer, size);
    }

    static String idOf(ByteBuffer row) {
        return readText(row);
    }

    CaseScore unpack(ByteBuffer in) {
        String id = readText(in);
        Fingerprint content = new Fingerprint(read(in), read(in));
        List<String> tags = new ArrayList<>();
        for (long left = read(in); left > 0; left--) {
            tags.add(names.get(read(in)));
        }
        ScoreSummary overall = readSummary(in);
        SortedMap<String, ScoreSummary> byGrader = new TreeMap<>();
        for (long left = read(in); left > 0; left--) {
            byGrader.put(names.get(read(in)), readSummary(in));
        }
        return new CaseScore(id, content, tags, overall, byGrader, CaseScore.byTiming(timing -> readTimes(in)));
    }

    private static long[] readTimes(ByteBuffer in) {
        long[] millis = new long[(int) read(in)];
        Arrays.setAll(millis, i -> read(in));
        return millis;
    }

    private void write(ScoreSummary summary) {
        write(counts.numberOf(summary.counts()));
        writeScore(summary.lowest());
        writeScore(summary.highest() - summary.lowest());
        write(Objects.toString(summary.tokens(), ""));
        write(Objects.toString(summary.cost(), ""));
    }

    private ScoreSummary readSummary(ByteBuffer in) {
        StatusCounts trials = counts.get(read(in));
        long lowest = readScore(in);
        return new ScoreSummary(trials, lowest, lowest + readScore(in), readAmount(in), readAmount(in));
    }

    /** Most scores are 0 or 1, which take one byte. */
    private void writeScore(long units) {
        write(units == Moments.ONE ? 0 : units + 1);
    }

    private static long readScore(ByteBuffer in) {
        long code = read(in);
        return code == 0 ? Moments.ONE : code - 1;
    }

    private static @Nullable BigDecimal readAmount(ByteBuffer in) {
        String text = readText(in);
        return text.isEmpty() ? null : new BigDecimal(text);
    }

    private void write(String text) {
        write(text.length());
        for (int i = 0; i < text.length(); i++) {
            write(text.charAt(i));
        }
    }

    private static String readText(ByteBuffer in) {
        int length = (int) read(in);

        char[] text = new char[length];
        for (int i = 0; i < length; i++) {
            text[i] = (char) read(in);
        }
        return new String(text);
    }

    /** Seven bits a byte, lowest first; the eighth says that more follow. */
    private void write(long number) {
        buffer = Bytes.ensureCapacity(buffer, size + 10, size);
        long rest = number;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            buffer[size++] = (byte) (rest | 0x80);
        }
        buffer[size++] = (byte) rest;
    }

    private static long read(ByteBuffer in) {
        long number = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            number |= (next & 0x7fL) << shift;
            if (next >= 0) {
                return number;
            }
        }
    }

    private static final class Dictionary<T> {
        private final Map<T, Integer> numbers = new HashMap<>();
        private final List<T> entries = new ArrayList<>();

        int numberOf(T entry) {
            return numbers.computeIfAbsent(entry, absent -> {
                entries.add(absent);
                return entries.size() - 1;
            });
        }

        T get(long number) {
            return entries.get((int) number);
        }
    }
}
