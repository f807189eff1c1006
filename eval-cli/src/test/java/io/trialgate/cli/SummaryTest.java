package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the summary of a run names, and what it does not repeat. */
class SummaryTest {
    @TempDir
    Path folder;

    @Test
    void aFailingSuiteNamesItsUnresolvedCasesToo() throws IOException {
        assertThat(run("""
                        name: demo
                        target: {type: recorded}
                        suites:
                          - name: s
                            graders: [equals]
                            cases: [{id: wrong, input: a, expected: x, output: y}, {id: keyless, input: b, output: y}]
                        """).out()).contains("s/wrong").containsOnlyOnce("OPEN  s: 1 case also unresolved: keyless");
    }

    @Test
    void aWarningIsNotRepeatedAsANoteUntilTheRunIsShownAgain() throws IOException {
        Typed run = run("""
                name: demo
                target: {type: command, command: [/bin/echo, x]}
                suites: [{name: s, graders: [equals], cases: [{id: a, input: a, expected: x}]}]
                """);
        assertThat(run.out() + run.err()).containsOnlyOnce("not isolated");
        assertThat(type("show").out()).containsOnlyOnce("not isolated");
    }

    private Typed run(String eval) throws IOException {
        return type("run", Files.writeString(folder.resolve("eval.yaml"), eval).toString());
    }

    /** There is no bwrap on this PATH. */
    private Typed type(String... arguments) {
        return Typed.command(
                Map.of("TRIALGATE_STORE", folder.resolve("store").toString(), "PATH", folder.toString()),
                false,
                arguments);
    }
}
