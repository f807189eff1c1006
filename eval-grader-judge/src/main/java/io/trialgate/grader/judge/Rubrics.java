package io.trialgate.grader.judge;

import io.trialgate.ports.Options;
import java.util.List;
import java.util.Optional;

/** Reads a rubric, which is written in place or kept in a file. */
final class Rubrics {
    private static final String TEXT = "rubric";
    private static final String FILE = "rubric_file";

    private Rubrics() {}

    static String required(Options options) {
        if (!options.has(TEXT) && !options.has(FILE)) {
            throw options.refuseLacking(
                    List.of(TEXT, FILE, "dimensions"),
                    "'rubric' is missing; write there what the judge must look for, or name a 'rubric_file'");
        }
        return optional(options);
    }

    /** Empty if there is none. */
    static String optional(Options options) {
        boolean inFile = options.has(FILE);
        if (options.has(TEXT) && inFile) {
            options.problem(FILE, "give 'rubric' or 'rubric_file', not both");
        }
        Optional<String> rubric = (inFile ? options.fileText(FILE) : options.optionalText(TEXT)).map(String::strip);
        if (rubric.filter(String::isEmpty).isPresent()) {
            options.problem(inFile ? FILE : TEXT, "the rubric is empty");
        }
        return rubric.orElse("");
    }
}
