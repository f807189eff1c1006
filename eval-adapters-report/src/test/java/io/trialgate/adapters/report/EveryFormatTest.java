package io.trialgate.adapters.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Governance;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Task;
import io.trialgate.domain.health.AcceptedFindings;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import java.io.IOException;
import java.io.Writer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"html", "markdown", "junit", "csv"})
class EveryFormatTest {
    private final Runs runs = new Runs();
    private final String format;

    EveryFormatTest(String format) {
        this.format = format;
    }

    @Test
    void showsAFailureAndItsCause() throws IOException {
        assertThat(runs.report(runs.mixed(), format)).contains("wrong", "same: found no");
    }

    @Test
    void holdsNoControlCharacter() throws IOException {
        assertThat(runs.report(runs.awkward(), format))
                .doesNotContain("\0", "\033", "\uffff")
                .contains("\\ud83d");
    }

    @Test
    void withholdsHoldoutAndRestrictedTextAlsoOfTheBaseline() throws IOException {
        Case.Builder secret = Case.builder()
                .id("secret")
                .input("HIDDEN in")
                .expected("HIDDEN key")
                .context("HIDDEN too");
        Suite holdout = Runs.suite(SuiteKind.HOLDOUT, "unseen", secret.build());
        Run before = runs.trialgate.run(
                Runs.eval(task -> "HIDDEN key", holdout, Runs.suite(secret.build()))
                        .build(),
                new RunOptions().holdout());
        secret.governance(new Governance(null, null, null, "restricted", null, null, null, AcceptedFindings.NONE));
        Run after = runs.trialgate.run(
                Runs.eval(Task::text, holdout, Runs.suite(secret.build())).build(),
                new RunOptions().holdout().baseline(before));

        assertThat(after.outcome().suites())
                .allMatch(suite -> suite.baseline().regressed().count() == 1);
        assertThat(runs.report(after, format)).contains("secret", "withheld").doesNotContain("HIDDEN");
    }

    @Test
    void saysThatARunIsPartial() throws IOException {
        Run run = runs.of(Runs.suite(Case.of("a", "a")), Runs.suite(SuiteKind.HOLDOUT, "unseen", Case.of("b", "b")));
        assertThat(runs.report(run, format)).contains(format.equals("csv") ? "\"partial\"" : "This is a partial run");
    }

    @Test
    void saysThatARunStopped() throws IOException {
        Target.Answerer broken = task -> {
            throw Failure.fatal("no quota");
        };
        Run run = runs.trialgate.run(
                Runs.eval(broken, Runs.suite(Case.of("a", "a"))).build());
        assertThat(runs.report(run, format)).contains(format.equals("csv") ? "\"stopped\"" : "This run did not finish");
    }

    @Test
    void passesOnAFailureToWrite() throws IOException {
        Writer closed = Writer.nullWriter();
        closed.close();
        assertThatThrownBy(() -> runs.trialgate.reports().write(runs.mixed(), format, closed))
                .isInstanceOf(IOException.class);
    }
}
