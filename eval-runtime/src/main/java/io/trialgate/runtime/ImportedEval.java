package io.trialgate.runtime;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Problem;
import java.nio.file.Path;
import java.util.List;

/**
 * An eval that was written from another tool's configuration.
 *
 * @param file the eval file
 * @param files all that was written, the eval file included
 * @param ungraded how many of the cases had no assertion
 * @param variants how many targets the providers and prompts make
 * @param leftBehind what could not be carried over, each with its file and line
 * @param notes what to know of the rest, such as a variable to export
 */
public record ImportedEval(
        Path file,
        List<Path> files,
        int cases,
        int ungraded,
        int variants,
        List<Problem> leftBehind,
        List<Problem> notes) {
    /** True if nothing was left behind. */
    public boolean isWhole() {
        return leftBehind.isEmpty();
    }

    /** As {@code trialgate import promptfoo --json} prints it. */
    public Value toValue() {
        return Value.object()
                .put("file", file.toString())
                .put("files", Value.from(files.stream().map(Path::toString).toList()))
                .put("cases", cases)
                .put("ungraded", ungraded)
                .put("variants", variants)
                .put("left_behind", toValue(leftBehind))
                .put("notes", toValue(notes))
                .build();
    }

    private static Value toValue(List<Problem> problems) {
        return Value.list(problems.stream()
                .map(problem -> Value.object()
                        .put("file", problem.location().source())
                        .put("line", problem.location().line())
                        .put("message", problem.message())
                        .build())
                .toList());
    }
}
