package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.export;
import static io.trialgate.runtime.Evals.open;
import static io.trialgate.runtime.Evals.statuses;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.trialgate.domain.Exposure;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.health.CheckReport;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What users have stored opens in every later release. Never write these stores again once their format is released. */
class StoredFormatsTest {
    private static final Path STORE = Path.of("src/test/stores/format-1");
    private static final Path RELEASE = Path.of("src/test/stores/format-1-release");
    private static final String HEAD = "3574e901c7816e7bb9efd398ac2ba16a17098e00bf003b891f864c705282a842";

    @Test
    void aStoreOfFormatOneOpensWhole() throws IOException {
        Run run = open(STORE).find("latest");
        assertThat(run.decision()).isEqualTo(Decision.FAIL);
        assertThat(run.stopped()).isEmpty();
        assertThat(run.outcome().suites().get(0).figures().clusters()).isEqualTo(3);
        assertThat(statuses(run)).containsExactly("faq/right PASSED", "faq/wrong FAILED", "faq/lost NOT_RUN");
        assertThat(run.trials().map(trial -> trial.output().text())).containsExactly("yes", "no", "");
        assertThat(run.trials().map(trial -> trial.testCase().expected().text()))
                .containsOnly("yes");
        assertThat(run.examples().get(0).cause()).contains("yes", "no");
        assertThat(export(run)).contains("right", "wrong", "lost");
    }

    @Test
    void aReleaseOfFormatOneAuditsIntact() throws IOException {
        assertThat(open(RELEASE).releases().audit().head()).isEqualTo(HEAD);
        assertHoldsTheSampleRelease(RELEASE);
    }

    @Test
    void aStoreOfFormatOneTakesRecordsOfFormatTwo(@TempDir Path scratch) throws IOException {
        Path store = scratch.resolve("store");
        open(RELEASE).copyTo(store.toString());
        Trialgate trialgate = open(store);
        Run promoted = trialgate.find("promoted");
        trialgate.gate(promoted).requirePass();
        trialgate.purge(Purge.ofCase("right").by("test").because("its owner asked"));
        trialgate.releases().revoke(promoted.id(), "test", "superseded");
        trialgate.run(Evals.eval(Evals.ECHO, Evals.suite("faq", Evals.RIGHT))).requirePass();

        Audit audit = open(store).releases().audit(HEAD);
        assertThat(audit.problems()).isEmpty();
        assertThat(audit.runs()).isEqualTo(3);
        assertThat(open(store).releases().inForce()).isEmpty();
        assertThat(store.resolve("chain/0000000004.entry.json")).content().startsWith("{\"format\":1,");
        assertThat(store.resolve("chain/0000000005.entry.json"))
                .content()
                .startsWith("{\"format\":2,")
                .contains(HEAD);
    }

    @Test
    void aBaselineFileOfFormatOneStillLoads(@TempDir Path scratch) throws IOException {
        Eval eval = Evals.eval(Evals.ECHO, Evals.suite("faq", Evals.RIGHT));
        String exported = export(Evals.run(eval, new RunOptions()));
        assertThat(exported).contains("\"format\": 2");
        Path file =
                Files.writeString(scratch.resolve("baseline.json"), exported.replace("\"format\": 2", "\"format\": 1"));
        Run run = Evals.run(eval, new RunOptions().baseline(file));
        assertThat(run.outcome().suites().get(0).baseline().paired()).isEqualTo(1);
    }

    @Test
    void storesOfFormatTwoOpenWhole() throws IOException {
        assertHoldsTheSampleRelease(Path.of("src/test/stores/format-2/release"));
        SampleRuns.assertAreIn(Path.of("src/test/stores/format-2/runs"));
    }

    /** For a new format, add {@code -Duser.name=test -Dsample.stores=src/test/stores/NAME}, then delete their .gitignore files. */
    @Test
    void theSamplesAreStillWrittenSo(@TempDir Path scratch) throws IOException {
        Path stores = Path.of(System.getProperty("sample.stores", scratch.toString()));
        SampleRelease.write(stores.resolve("release"), scratch);
        SampleRuns.write(stores.resolve("runs"));

        assertHoldsTheSampleRelease(stores.resolve("release"));
        SampleRuns.assertAreIn(stores.resolve("runs"));
    }

    private static void assertHoldsTheSampleRelease(Path store) throws IOException {
        Trialgate trialgate = open(store);
        Audit audit = trialgate.releases().audit();
        assertThat(audit.problems()).isEmpty();
        assertThat(audit.runs()).isEqualTo(2);
        assertThat(audit.entries())
                .extracting(entry -> entry.get("kind").text())
                .containsSubsequence("review", "promotion", "purge");

        Run promoted = trialgate.find("promoted").requirePass();
        assertThat(statuses(promoted))
                .containsExactly(
                        "faq/right PASSED", "faq/private PASSED", "tone/polite PASSED", "unseen/hidden PASSED");
        assertThat(promoted.trials().map(trial -> trial.output().text())).containsExactly("yes", "", "pass", "");
        assertThat(Evals.allText(store)).doesNotContain("a home address");
        assertThat(trialgate.reviews(promoted).progress()).isEqualTo(new Reviews.Progress(0, 0, 1, 0));
        assertThat(trialgate.runs().flatMap(run -> run.regradeOf().stream())).containsExactly(promoted.id());
        assertThat(trialgate.calibrations().all()).hasSize(1);
        assertThat(trialgate.calibrations().lacking(promoted)).isEmpty();
        assertThat(trialgate.exposures())
                .extracting(Exposure::suite, Exposure::kind)
                .containsExactly(tuple("unseen", Exposure.Kind.RUN));

        List<CheckReport> checks = new ArrayList<>();
        trialgate.reports().write(promoted, (view, out) -> view.health().ifPresent(checks::add), Writer.nullWriter());
        assertThat(checks).extracting(CheckReport::eval).containsExactly("demo");
    }
}
