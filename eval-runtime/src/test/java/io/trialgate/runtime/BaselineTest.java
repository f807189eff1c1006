package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.ECHO;
import static io.trialgate.runtime.Evals.RIGHT;
import static io.trialgate.runtime.Evals.draft;
import static io.trialgate.runtime.Evals.export;
import static io.trialgate.runtime.Evals.run;
import static io.trialgate.runtime.Evals.suite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.CasePart;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Grader;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Target;
import io.trialgate.ports.TrialView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BaselineTest {
    private static final Suite FAQ = suite("faq", Case.of("a", "PRIVATE", "PRIVATE"), RIGHT);
    private final Run earlier = run(ECHO, FAQ);

    @TempDir
    Path folder;

    @Test
    void aRunAndItsExportCompareAlike() throws IOException {
        Eval worse = noDrop(Target.of(task -> "yes"), FAQ);
        Run byRun = run(worse, new RunOptions().baseline(earlier));
        Run byFile = run(worse, new RunOptions().baseline(file(export(earlier))));
        assertThat(byRun.decision()).isEqualTo(Decision.FAIL);
        assertThat(byRun.baseline()).contains(earlier.id());
        assertThat(byRun.outcome().suites().get(0).baseline().regressed().first())
                .containsExactly("a");
        assertThat(byFile.outcome().suites().get(0).baseline())
                .isEqualTo(byRun.outcome().suites().get(0).baseline());
        assertThat(byFile.outcome().reasons()).isEqualTo(byRun.outcome().reasons());
    }

    @Test
    void onlyLikeWithLikeCanPass() {
        RunOptions compared = new RunOptions().baseline(earlier);
        assertThat(run(noDrop(ECHO, FAQ), compared).decision()).isEqualTo(Decision.PASS);
        assertThat(List.of(
                        run(noDrop(ECHO, FAQ), new RunOptions()),
                        run(noDrop(ECHO, FAQ.grader(Spec.type("contains"))), compared),
                        run(noDrop(ECHO, suite("faq", RIGHT)), compared)))
                .extracting(Run::decision)
                .containsOnly(Decision.INCONCLUSIVE);
    }

    @Test
    void anExportIsStableAndHoldsNoText() throws IOException {
        Run reordered = run(ECHO, suite("faq", RIGHT, Case.of("a", "PRIVATE", "PRIVATE")));
        assertThat(export(earlier)).isEqualTo(export(reordered)).doesNotContain("PRIVATE", earlier.id());
    }

    @Test
    void aDamagedFileIsRefusedAndLeavesNoRun() throws IOException {
        String good = export(earlier);
        Trialgate trialgate = Trialgate.builder().build();
        for (String bad : List.of(
                "",
                "[]",
                "{}",
                good.substring(0, good.length() - 12),
                good.replace("\"faq\": [", "\"faq\": [7,"),
                good.replace("\"format\": 2", "\"format\": 3"))) {
            Path file = file(bad);
            assertThatThrownBy(() -> trialgate.run(noDrop(ECHO, FAQ), new RunOptions().baseline(file)), "%s", bad)
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining("baseline.json");
        }
        assertThat(trialgate.runs()).isEmpty();
    }

    private static Eval noDrop(Target target, Suite suite) {
        return draft(target, suite).rule(Rule.passRate().maxDrop(0)).build();
    }

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("baseline.json"), text);
    }

    @Test
    void aChangeOfMetadataCountsUnlessEveryGraderDeclaresThatItReadsNone() {
        Grader wanted = trial ->
                trial.actual().equals(trial.at(Pointer.parse("/metadata/want"))) ? Grade.pass() : Grade.fail("no");
        Run before = run(Target.of(task -> "old"), wanting("old").grader("check", "1", wanted));
        Run after = run(
                noDrop(Target.of(task -> "new"), wanting("new").grader("check", "1", wanted)),
                new RunOptions().baseline(before));
        assertThat(after.decision()).isEqualTo(Decision.PASS);
        assertThat(after.outcome().suites().get(0).baseline().changed().first()).containsExactly("a");

        Run failed = run(Target.of(task -> "old"), wanting("new").grader("check", "1", wanted));
        assertThat(run(
                                noDrop(
                                        Target.of(task -> "worse"),
                                        wanting("old").grader("check", "1", wanted)),
                                new RunOptions().baseline(failed))
                        .decision())
                .isEqualTo(Decision.INCONCLUSIVE);

        Spec aboutMetadata = Spec.type("levenshtein")
                .with("max_distance", 0)
                .with("name", "check_metadata")
                .with("value", "q");
        Run unread = run(
                noDrop(ECHO, wanting("new").grader(aboutMetadata)),
                new RunOptions().baseline(run(ECHO, wanting("old").grader(aboutMetadata))));
        assertThat(unread.outcome().suites().get(0).baseline().changed().count())
                .isZero();
    }

    @Test
    void aGraderThatReadsMoreThanItDeclaresHasNoVerdict() {
        Grader careless = new Grader() {
            @Override
            public Grade grade(TrialView trial) {
                return trial.at(Pointer.parse("/metadata/want")).isText() ? Grade.pass() : Grade.fail("no");
            }

            @Override
            public Set<CasePart> reads() {
                return Set.of(CasePart.INPUT);
            }
        };
        TrialRecord trial = Evals.only(run(ECHO, wanting("q").grader("check", "1", careless)));
        assertThat(trial.status()).isEqualTo(Status.GRADER_ERROR);
        assertThat(trial.cause()).contains("/metadata/want", "reads()");
    }

    private static Suite wanting(String answer) {
        return Suite.regression("faq")
                .cases(Case.builder()
                        .id("a")
                        .input("q")
                        .metadata(Map.of("want", answer))
                        .build());
    }
}
