package io.trialgate.grader.deterministic;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads the names of sources out of one citation. A part that is not understood is kept, and so names no source. */
final class CitedNames {
    /** A name may hold commas, so a citation is split at the stronger separators first. */
    private static final List<Splitter> SEPARATORS = List.of(
            Splitter.onPattern("[;；|\\n]"),
            Splitter.onPattern("[,，、]"),
            Splitter.onPattern("(?:^| )(?:and|&|-) |[()]"));

    private static final CharMatcher DECORATION = CharMatcher.anyOf(" *_`\"'<>^");
    private static final Pattern LABELLED = Pattern.compile("(?s)" + SourceNames.LABEL + " ?[:：](.+)");
    private static final Pattern RANGE =
            Pattern.compile("(?:" + SourceNames.LABEL + " ?)?(\\d{1,9}) ?(?:-{1,2}|[~〜～]|to) ?(\\d{1,9})");
    private static final Pattern WITH_PAGE =
            Pattern.compile("(?s)(.*[^ ,])(?:, ?| )(?i:pp?\\.?|pages?|section|sec\\.|chapter|§) ?\\d[\\d.-]*+");
    /** OpenAI's file search writes message:result†file, and counts its results from 0. */
    private static final Pattern DAGGER = Pattern.compile("(\\d{1,9})(?::(\\d{1,9}))?†(.+)");

    private static final Pattern NO_FILE = Pattern.compile("source|L\\d+(?:-L\\d+)?");

    private final SourceNames sources;

    CitedNames(SourceNames sources) {
        this.sources = sources;
    }

    List<String> in(String citation) {
        String text = SourceNames.comparable(citation);
        return text.isEmpty() ? List.of() : read(text, 0);
    }

    private List<String> read(String written, int separator) {
        String bare = DECORATION.trimFrom(CharMatcher.anyOf(".。").trimTrailingFrom(written));
        for (String name : List.of(written, bare)) {
            if (sources.has(name)) {
                return List.of(name);
            }
        }
        List<String> whole = readOne(bare);
        if (separator == SEPARATORS.size() || whole.stream().allMatch(sources::has)) {
            return whole;
        }
        Matcher page = WITH_PAGE.matcher(bare);
        String listed = page.matches() ? page.group(1) : bare;
        List<String> names = new ArrayList<>();
        for (String part :
                SEPARATORS.get(separator).trimResults().omitEmptyStrings().split(listed)) {
            names.addAll(read(part, separator + 1));
        }
        return names.isEmpty() ? List.of(written) : names;
    }

    private List<String> readOne(String text) {
        Matcher labelled = LABELLED.matcher(text);
        String name = labelled.matches() ? DECORATION.trimFrom(labelled.group(1)) : text;
        if (sources.has(name)) {
            return List.of(name);
        }
        Matcher range = RANGE.matcher(name);
        if (range.matches()) {
            int first = Integer.parseInt(range.group(1));
            int last = Integer.parseInt(range.group(2));
            if (first < last && last - first < sources.names().size()) {
                return IntStream.rangeClosed(first, last)
                        .mapToObj(Integer::toString)
                        .toList();
            }
        }
        Matcher dagger = DAGGER.matcher(name);
        return List.of(dagger.matches() ? searchResult(dagger) : name);
    }

    private String searchResult(Matcher dagger) {
        if (!NO_FILE.matcher(dagger.group(3)).matches()) {
            return dagger.group(3);
        }
        if (dagger.group(2) == null) {
            return dagger.group(1);
        }
        String id = dagger.group(1) + ":" + dagger.group(2);
        return sources.has(id)
                ? id
                : sources.atPlace(Integer.parseInt(dagger.group(2)) + 1).orElse(dagger.group());
    }
}
