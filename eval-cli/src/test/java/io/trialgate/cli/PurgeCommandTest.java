package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PurgeCommandTest {
    @TempDir
    Path folder;

    private Typed type(String... arguments) {
        return Typed.command(folder.resolve("store"), false, arguments);
    }

    @Test
    void purgesOnlyWhatIsNamed() throws Exception {
        try (LoopbackModel model = new LoopbackModel(question -> LoopbackModel.Answer.saying("said-" + question))) {
            type("run", model.writeEval(folder, 2, 1, 0).toString(), "--cache");
        }
        assertThat(type("purge").exit()).isEqualTo(2);
        assertThat(type("purge", "--case", "nobody").exit()).isEqualTo(2);
        assertThat(type("purge", "latest", "--suite", "none").exit()).isEqualTo(2);
        assertThat(type("purge", "--expired").out()).contains("Nothing has expired");
        assertThat(type("purge", "latest", "--dry-run").out()).contains("Would purge text from 1 run, 2 cache files");

        assertThat(type("purge", "--case", "c0", "--by", "steward", "--json")
                        .json()
                        .get("cached_replies")
                        .text())
                .isEqualTo("1");
        assertThat(type("trials", "latest", "--json").out())
                .contains("purged", "said-1")
                .doesNotContain("said-0");
        assertThat(type("report", "latest", "--format", "html").out())
                .contains("purged")
                .doesNotContain("said-0");
        assertThat(type("audit").out()).contains("purge", "steward").doesNotContain("NOT INTACT");
    }

    @Test
    void recordedCasesWithNoInputAreNoCopiesOfEachOther(@TempDir Path place) throws IOException {
        Path eval = Files.writeString(place.resolve("eval.yaml"), """
                name: e
                target: {type: recorded}
                suites:
                - {name: s, graders: [contains], cases: [{id: a, expected: y, output: y gone}, {id: b, expected: y, output: y stays}]}
                - {name: held, kind: holdout, graders: [contains], cases: [{id: h, expected: y, output: y}]}
                """);
        Path blobs = place.resolve("store");
        assertThat(Typed.command(blobs, false, "run", eval.toString()).err()).doesNotContain("of a holdout");
        assertThat(Typed.command(blobs, false, "purge", "--case", "a").out())
                .contains("Purged")
                .doesNotContain("copies");
        assertThat(Typed.command(blobs, false, "run", eval.toString()).exit()).isZero();
        assertThat(Typed.command(blobs, false, "trials", "--json").out())
                .contains("y stays")
                .doesNotContain("y gone");
    }
}
