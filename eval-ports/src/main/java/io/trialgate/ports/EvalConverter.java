package io.trialgate.ports;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Converts a promptfoo configuration into the files of an eval. It has no provider, since nothing chooses between
 * converters: list the one that is installed under this interface's name. Thread-safe.
 */
public interface EvalConverter {
    /**
     * Reads the configuration and the files that it names. It writes, runs and calls nothing.
     *
     * @throws InvalidInputException if the configuration itself cannot be read
     */
    Conversion convert(Path config);

    /**
     * An eval that has not been written yet.
     *
     * @param files each file's text, by its path within the eval's folder
     * @param ungraded how many of the cases had no assertion
     * @param variants how many targets the providers and prompts make
     * @param leftBehind what could not be carried over
     * @param notes what the user should know of the rest
     */
    record Conversion(
            Map<String, String> files,
            int cases,
            int ungraded,
            int variants,
            List<Problem> leftBehind,
            List<Problem> notes) {
        /** The one of the files that is the eval file. */
        public static final String EVAL_FILE = "eval.yaml";

        /** Copies the collections. */
        public Conversion {
            files = Collections.unmodifiableMap(new LinkedHashMap<>(files));
            leftBehind = List.copyOf(leftBehind);
            notes = List.copyOf(notes);
        }
    }
}
