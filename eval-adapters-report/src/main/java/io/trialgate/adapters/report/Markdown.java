package io.trialgate.adapters.report;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.SafeText;
import io.trialgate.domain.value.Words;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes text inert in Markdown. Code spans do it, since no escape stops a forge from reading a mention or a link. */
final class Markdown {
    private static final int LONGEST = 400;
    private static final Pattern PLAIN_WORD =
            Pattern.compile("(?!.*(?i:www\\.|gh-\\d))[\\p{L}\\p{M}\\p{N}%^/,.+−–…'()_-]*[:;]?");
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private Markdown() {}

    /** Prose that may quote a name: any word that could be markup becomes code. It must not start a line. */
    static String prose(String text) {
        return Stream.of(Words.shorten(SafeText.line(text), LONGEST).split(" ", -1))
                .map(word -> PLAIN_WORD.matcher(word).matches() ? word.replace("_", "\\_") : span(word))
                .collect(joining(" "));
    }

    static String code(String text) {
        return text.isBlank() ? "*(empty)*" : span(Words.shorten(SafeText.line(text), LONGEST));
    }

    /** A table's row. A bar ends a cell even within code, and parsers disagree about a backslash before it. */
    static String row(String... cells) {
        return Stream.of(cells).map(cell -> prose(cell.replace('|', '¦'))).collect(joining(" | ", "| ", " |"));
    }

    private static String span(String text) {
        int longestRun = BACKTICKS
                .matcher(text)
                .results()
                .mapToInt(run -> run.end() - run.start())
                .max()
                .orElse(0);
        String fence = "`".repeat(longestRun + 1);
        return longestRun == 0 ? fence + text + fence : fence + " " + text + " " + fence;
    }
}
