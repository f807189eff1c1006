package io.trialgate.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.TrialRecord;
import io.trialgate.ports.InvalidInputException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeptCasesTest {
    private static final String ROWS = """
            {"q": "yes", "expected": "yes", "tags": ["b", "a"], "critical": true, "metadata": {"z": 1.10, "a": null}, "owner": "billing"}
            {"id": 7, "q": {"b": 1, "a": "\\ud83d"}, "expected": [1], "context": ["c"], "reference": "r", "bad": [["x"], "y"]}
            {"id": "own", "q": "", "expected": "x", "graders": [{"type": "regex", "pattern": "."}], "review_date": "2030-01-31"}
            {"id": "old", "q": "gone", "retired": "replaced"}
            {"id": "private", "q": "marker", "expected": "x", "sensitivity": "restricted"}
            """;

    private final Trialgate trialgate = Trialgate.builder().build();

    @TempDir
    Path folder;

    @Test
    void exportedCasesLoadToTheSameDataset() throws IOException {
        Run run = Evals.run(Evals.ECHO, mapped());
        Path file = folder.resolve("exported.jsonl");
        try (Writer out = Files.newBufferedWriter(file)) {
            assertThat(KeptCases.write(run.cases().withRestrictedText().of("faq"), out))
                    .isEqualTo(5);
        }
        assertThat(Evals.run(Evals.ECHO, Evals.suite("faq").cases(file))
                        .manifest()
                        .dataset())
                .isEqualTo(run.manifest().dataset());
        assertThat(run.cases().of("faq")).extracting(Case::id).hasSize(4).doesNotContain("private");
    }

    @Test
    void anOldRunsCasesRunAfterTheirFileIsGone() throws IOException {
        Suite suite = mapped().with("version", "1")
                .with("provenance", Map.of("source", "tickets", "synthetic", true, "retain_until", "2099-01-01"));
        Run old = trialgate.run(Evals.eval(Evals.ECHO, suite));
        Files.delete(folder.resolve("cases.jsonl"));
        Run again = trialgate.run(Evals.draft(Evals.ECHO, suite.with("version", "2"))
                .casesFrom(old)
                .build());
        assertThat(again.manifest()).isEqualTo(old.manifest());
        assertThat(Evals.statuses(again)).isEqualTo(Evals.statuses(old));
        assertThatThrownBy(() -> Evals.draft(Evals.ECHO, Evals.suite("renamed", Evals.RIGHT))
                        .casesFrom(old)
                        .build())
                .hasMessageContaining("suite 'faq' that this eval lacks");
    }

    @Test
    void aHoldoutStaysOne() {
        Run old = trialgate.run(
                Evals.eval(Evals.ECHO, Evals.suite(SuiteKind.HOLDOUT, "unseen", Evals.RIGHT)),
                new RunOptions().holdout());
        assertThat(old.cases().suites()).isEmpty();
        assertThatThrownBy(() -> old.cases().of("unseen")).hasMessageContaining("holdout");
        assertThat(old.cases().withHoldoutText().of("unseen")).containsExactly(Evals.RIGHT);
        Run again = trialgate.run(
                Evals.draft(Evals.ECHO, Evals.suite("unseen", Evals.WRONG))
                        .casesFrom(old)
                        .build(),
                new RunOptions().holdout());
        assertThat(Evals.only(again).disclosure()).isEqualTo(TrialRecord.Disclosure.HOLDOUT);
    }

    @Test
    void casesThatWereNotKeptAreRefused() {
        Suite suite = Evals.suite("faq", Evals.RIGHT).with("keep", "grades");
        Run run = Evals.run(Evals.ECHO, suite);
        assertThatThrownBy(() -> run.cases().of("faq")).hasMessageContaining("keep: grades");
        assertThatThrownBy(() -> Evals.draft(Evals.ECHO, suite).casesFrom(run).build())
                .hasMessageContaining("keep: grades");
    }

    @Test
    void contentThatChangedUnderItsVersionIsRefusedUntilTheVersionChanges() {
        Run first = versioned("1", Evals.RIGHT);
        assertThat(versioned("1", Evals.RIGHT).notes()).isEmpty();
        assertThatThrownBy(() -> versioned("1", Evals.WRONG))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("'faq'", first.id(), "new 'version'");
        assertThat(trialgate.runs()).hasSize(2);
        assertThat(versioned("2", Evals.WRONG).notes()).isEmpty();
    }

    private Run versioned(String version, Case only) {
        return trialgate.run(Evals.eval(Evals.ECHO, Evals.suite("faq", only).with("version", version)));
    }

    private Suite mapped() throws IOException {
        return Evals.suite("faq")
                .cases(Files.writeString(folder.resolve("cases.jsonl"), ROWS))
                .map("input", "q");
    }
}
