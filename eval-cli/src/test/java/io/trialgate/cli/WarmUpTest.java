package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarmUpTest {
    /** The launcher hides what they print, so one that went stale would only make start-up slower. */
    @Test
    void everyCommandOfTheWarmUpSucceeds(@TempDir Path folder) throws IOException {
        assertThat(WarmUp.typeAll(folder))
                .isNotEmpty()
                .allSatisfy((command, exit) -> assertThat(exit).as(command).isZero());
    }
}
