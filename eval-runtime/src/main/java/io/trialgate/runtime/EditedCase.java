package io.trialgate.runtime;

import io.trialgate.domain.value.Value;
import java.nio.file.Path;
import java.util.List;

/**
 * What was done to a case. It holds none of the case's text.
 *
 * @param from the suite that had it; for a case that was added, the run's
 * @param suite the suite that has it now
 * @param files those that were changed
 */
public record EditedCase(String id, String from, String suite, List<Path> files, List<String> warnings) {
    public EditedCase {
        files = List.copyOf(files);
        warnings = List.copyOf(warnings);
    }

    /** As {@code trialgate cases --json} prints it. */
    public Value toValue() {
        return Value.object()
                .put("case", id)
                .put("from", from)
                .put("suite", suite)
                .put("files", Value.from(files.stream().map(Path::toString).toList()))
                .put("warnings", Value.from(warnings))
                .build();
    }
}
