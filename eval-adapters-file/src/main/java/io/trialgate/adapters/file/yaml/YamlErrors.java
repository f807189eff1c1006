package io.trialgate.adapters.file.yaml;

import io.trialgate.domain.value.Location;
import io.trialgate.ports.InvalidInputException;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Puts the parser's errors on one line, with the usual cure. */
final class YamlErrors {
    private YamlErrors() {}

    static InvalidInputException explain(YamlEngineException failure, String text, IntFunction<Location> lines) {
        int line = 0;
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof ReaderException unprintable) {
            int place = text.indexOf(unprintable.getCodePoint());
            line = (int) text.substring(0, place + 1).lines().count();
            message = String.format(
                    Locale.ROOT,
                    "the character U+%04X can only be written as an escape in double quotes",
                    unprintable.getCodePoint());
        } else if (failure instanceof MarkedYamlEngineException marked) {
            line = lineOf(marked.getProblemMark());
            int start = lineOf(marked.getContextMark());
            message = cure(marked.getProblem());
            if (start > 0 && (message.contains("end of stream") || message.contains("expected ':'"))) {
                line = start;
            } else if (start > 0 && start != line) {
                message += " (in the part that starts on line " + start + ")";
            }
        }
        return new InvalidInputException(
                lines.apply(line),
                "not valid YAML: " + message.replaceAll("\\s+", " ").strip());
    }

    private static String cure(String problem) {
        if (problem.contains("TAB")) {
            return "a tab cannot indent a line; use spaces";
        } else if (problem.contains("mapping values are not allowed")) {
            return "a ':' is out of place; check the indentation, and put text that holds ': ' in quotes";
        } else if (problem.contains("escape")) {
            return problem + "; put patterns and Windows paths in single quotes";
        } else if (problem.contains("end of stream")) {
            return problem + "; a quote is not closed";
        } else if (problem.contains("<block end>")) {
            return "this does not fit the lines above it; check the indentation and the quotes";
        }
        return problem.contains("cannot start any token")
                ? problem.replaceFirst("\\. \\(Do not.*", "") + "; put the text in quotes"
                : problem;
    }

    private static int lineOf(Optional<Mark> mark) {
        return mark.map(found -> found.getLine() + 1).orElse(0);
    }
}
