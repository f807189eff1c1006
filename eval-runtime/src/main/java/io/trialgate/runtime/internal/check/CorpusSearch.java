package io.trialgate.runtime.internal.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.domain.internal.overlap.CopyFinder;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.TextFiles;
import io.trialgate.support.bulk.OrderedExecutor;
import io.trialgate.support.io.ListedFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;

/** Searches files of any size for copies, a chunk at a time on all cores. */
final class CorpusSearch {
    private static final int CHUNK = 1 << 18;

    /** Corpora are mostly JSON, where any character may be an escape. */
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|[nrt])");

    private final CheckContext context;
    private final CopyFinder originals;
    private final int overlap;
    private final BiConsumer<String, List<CopyFinder.Copy>> sink;

    CorpusSearch(
            CheckContext context,
            CopyFinder originals,
            int longestOriginal,
            BiConsumer<String, List<CopyFinder.Copy>> sink) {
        this.context = context;
        this.originals = originals;
        this.overlap = Math.min(CHUNK, 8 * longestOriginal);
        this.sink = sink;
    }

    void search(List<Path> roots, Set<Path> skipped) throws InterruptedException {
        Set<Path> known = skipped.stream().map(CorpusSearch::absolute).collect(Collectors.toSet());
        for (Path root : roots) {
            try {
                List<Path> unreadable = new ArrayList<>();
                for (Path file : ListedFiles.within(root)) {
                    if (!known.contains(absolute(file)) && !search(file)) {
                        unreadable.add(file);
                    }
                }
                if (!unreadable.isEmpty()) {
                    context.note(Words.count(unreadable.size(), "file")
                            + " could not be searched in full for holdout cases, not being UTF-8 text, such as "
                            + unreadable.get(0));
                }
            } catch (IOException e) {
                throw new InvalidInputException("cannot search " + root + ": " + TextFiles.cause(e));
            }
        }
    }

    /** Returns false if part of the file was not text. */
    private boolean search(Path file) throws IOException, InterruptedException {
        Map<Integer, CopyFinder.Copy> found = new TreeMap<>();
        boolean text = true;
        try (InputStream bytes = Files.newInputStream(file);
                Reader reader = new InputStreamReader(
                        file.toString().endsWith(".gz") ? new GZIPInputStream(bytes) : bytes, UTF_8);
                OrderedExecutor<List<CopyFinder.Copy>> pipeline = new OrderedExecutor<>(
                        context.settings().running().executor(),
                        copies -> copies.forEach(copy ->
                                found.merge(copy.original(), copy, (a, b) -> a.share() >= b.share() ? a : b)))) {
            CharBuffer buffer = CharBuffer.allocate(CHUNK + overlap);
            for (boolean more = true; more; ) {
                more = reader.read(buffer) >= 0;
                if (!more || !buffer.hasRemaining()) {
                    String chunk = buffer.flip().toString();
                    text &= chunk.indexOf('\uFFFD') < 0 && chunk.indexOf('\0') < 0;
                    pipeline.submit(() -> originals.copiesIn(unescaped(chunk)));
                    buffer.position(Math.max(0, buffer.limit() - overlap)).compact();
                }
            }
            pipeline.finish();
        }
        sink.accept(file.toString(), List.copyOf(found.values()));
        return text;
    }

    private static String unescaped(String text) {
        return ESCAPE.matcher(text)
                .replaceAll(escape -> escape.group(1) == null
                        ? " "
                        : Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(escape.group(1)))));
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }
}
