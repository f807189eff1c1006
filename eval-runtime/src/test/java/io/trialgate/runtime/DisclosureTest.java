package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.ECHO;
import static io.trialgate.runtime.Evals.RIGHT;
import static io.trialgate.runtime.Evals.allText;
import static io.trialgate.runtime.Evals.eval;
import static io.trialgate.runtime.Evals.only;
import static io.trialgate.runtime.Evals.open;
import static io.trialgate.runtime.Evals.run;
import static io.trialgate.runtime.Evals.statuses;
import static io.trialgate.runtime.Evals.suite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Governance;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.health.AcceptedFindings;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DisclosureTest {
    private final Case.Builder secret =
            Case.builder().id("one").input("PRIVATE in").expected("PRIVATE key").context("PRIVATE too");

    @TempDir
    Path folder;

    @Test
    void keepingOnlyGradesStoresNoTextOfALiveTarget() throws IOException {
        Target leaky = Target.of(task -> task.text().equals("yes") ? Integer.parseInt("PRIVATE crash") : task.text());
        Run run =
                open(folder).run(eval(leaky, suite("faq", secret.build(), RIGHT).with("keep", "grades")));
        assertThat(statuses(run)).containsExactly("faq/one FAILED", "faq/right TARGET_ERROR");
        assertThat(run.trials()).allMatch(trial -> trial.disclosure() == TrialRecord.Disclosure.NOT_KEPT);
        assertThat(allText(folder)).contains("failed").doesNotContain("PRIVATE");
    }

    @Test
    void keepingOnlyGradesStoresNoRecordedText() throws IOException {
        Path cases = Files.writeString(
                folder.resolve("cases.csv"), "id,input,expected,output\none,PRIVATE a,PRIVATE b,PRIVATE c\n");
        Eval eval = Eval.builder("demo")
                .target(Spec.type("recorded"))
                .suite(Suite.regression("faq")
                        .cases(cases)
                        .grader(Spec.type("equals"))
                        .with("keep", "grades"))
                .build();
        assertThat(open(folder.resolve("store")).run(eval).decision()).isEqualTo(Decision.FAIL);
        assertThat(allText(folder.resolve("store"))).contains("failed").doesNotContain("PRIVATE");
    }

    @Test
    void restrictedTextIsShownOnlyOnRequest() {
        Governance restricted = new Governance(null, null, null, "restricted", null, null, null, AcceptedFindings.NONE);
        Run run = run(ECHO, suite("faq", secret.governance(restricted).build()));
        assertWithheld(run, "restricted");
        assertThat(run.trials(new TrialFilter().withRestrictedText())
                        .map(trial -> trial.output().text()))
                .containsExactly("PRIVATE in");
    }

    @Test
    void holdoutTextIsNeverShown() {
        Run run = run(eval(ECHO, suite(SuiteKind.HOLDOUT, "unseen", secret.build())), new RunOptions().holdout());
        assertWithheld(run, "holdout");
        assertThat(run.trials(new TrialFilter().withRestrictedText()).toList().toString())
                .doesNotContain("PRIVATE");
    }

    private static void assertWithheld(Run run, String why) {
        assertThat(Run.toValue(only(run)).get("withheld").text()).isEqualTo(why);
        assertThat(List.of(only(run), run.toValue(), run.examples()).toString()).doesNotContain("PRIVATE");
        assertThatThrownBy(run::requirePass).hasMessageContaining("withheld").hasMessageNotContaining("PRIVATE");
    }
}
