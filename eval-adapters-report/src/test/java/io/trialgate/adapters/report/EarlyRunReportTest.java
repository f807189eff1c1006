package io.trialgate.adapters.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Status;
import io.trialgate.runtime.Run;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EarlyRunReportTest {
    private final Runs runs = new Runs();
    private final Run run = runs.early();

    @ParameterizedTest
    @ValueSource(strings = {"html", "markdown"})
    void passesAreCountedAgainstTheTrialsThatRan(String format) throws IOException {
        long passed = run.outcome().suites().get(0).figures().count(Status.PASSED);
        assertThat(runs.report(run, format))
                .contains("Stopped early, after " + passed + " of 300 cases", passed + "/" + passed)
                .doesNotContain("/300", "of 300 trials", "not_run", "not run");
    }

    @Test
    void everyRowSaysThatTheRunWasEarly() throws IOException {
        assertThat(runs.report(run, "csv").lines().skip(1)).hasSize(300).allMatch(row -> row.endsWith("\"early\""));
    }
}
