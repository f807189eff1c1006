package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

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
}
