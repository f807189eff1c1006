package io.trialgate.ports;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import java.nio.file.Path;
import java.util.List;

/** Reads an eval file's syntax. What its keys mean is the runtime's business. */
public interface EvalReader {
    /**
     * Returns the file's content, with the location of each part. A field's location is the line of its key.
     *
     * @param overrides each of the form {@code target.model=x}, applied in order
     * @throws InvalidInputException if the file cannot be read or parsed, or an override does not fit it
     */
    Spec read(Path file, List<String> overrides);

    /** The value that the text after an override's {@code =} stands for, as a run records it. By default, that text. */
    default Value valueOf(String text) {
        return Value.of(text);
    }
}
