package io.trialgate.adapters.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.SafeText;
import io.trialgate.domain.value.Words;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes text inert in Markdown. Code spans do it, since no escape stops a forge from reading a mention or a link. */
final class Markdown {
    static final int MAX_BYTES = 60_000; // GitHub takes 65,536 characters in a comment.
    private static final int MAX_LENGTH = 400;
    private static final Pattern PLAIN_WORD =
            Pattern.compile("(?!.*(?i:www\\.|gh-\\d))[\\p{L}\\p{M}\\p{N}%^/,.+−–…'()_-]*[:;]?");
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private Markdown() {}

    /** Prose that may quote a name: any word that could be markup becomes code. It must not start a line. */
    static String prose(String text) {
        return Stream.of(Words.shorten(SafeText.line(text), MAX_LENGTH).split(" ", -1))
                .map(word -> PLAIN_WORD.matcher(word).matches() ? word.replace("_", "\\_") : span(word))
                .collect(joining(" "));
    }

    static String code(String text) {
        return text.isBlank() ? "*(empty)*" : span(Words.shorten(SafeText.line(text), MAX_LENGTH));
    }

    /** A table's row. A bar ends a cell even within code, and parsers disagree about a backslash before it. */
    static String row(String... cells) {
        return Stream.of(cells).map(cell -> prose(cell.replace('|', '¦'))).collect(joining(" | ", "| ", " |"));
    }

    /** Writes as many of the lines as fit a comment. If that is not all, it names a command that shows the rest. */
    static void write(List<String> lines, String command, Writer out) throws IOException {
        int bytes = 0;
        for (String line : lines) {
            bytes += line.getBytes(UTF_8).length + 1;
            if (bytes > MAX_BYTES) {
                out.write("\n*The rest is left out, to fit a comment. See " + code(command) + ".*\n");
                return;
            }
            out.write(line + "\n");
        }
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
