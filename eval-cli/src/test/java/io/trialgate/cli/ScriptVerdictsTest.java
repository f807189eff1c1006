package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A grading program whose exit code and printed verdict disagree. */
class ScriptVerdictsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"score": 0.9}                    | 1 | min: 0.5, negate: true | failed
            Traceback                         | 1 | min: 0.5, negate: true | failed
            {"score": 0.1}                    | 1 | min: 0.5, negate: true | passed
            {"error": "no key"}               | 0 | negate: false          | grader_error
            {"pass": true, "error": "no key"} | 0 | negate: false          | grader_error
            {"pass": true, "error": null}     | 0 | negate: false          | passed
            """)
    void onlyAClearVerdictPasses(String printed, int exit, String keys, String status, @TempDir Path path)
            throws Exception {
        EvalFolder folder = new EvalFolder(path)
                .write("grade.sh", "echo '" + printed + "'; exit " + exit)
                .eval(
                        "{type: recorded}",
                        "graders: [{type: command, command: [sh, grade.sh], files: grade.sh, " + keys + "}]",
                        "{`id`: `a`, `output`: `x`}");
        assertThat(folder.statuses()).containsExactly(status);
    }
}
