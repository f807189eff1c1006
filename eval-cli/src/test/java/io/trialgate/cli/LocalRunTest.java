package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalRunTest {
    @Test
    void aRunWithoutWorkersLoadsNothingOfTemporal(@TempDir Path folder) throws Exception {
        Typed.command(folder.resolve("store"), false, "init", folder.toString());
        Path classes = folder.resolve("classes.log");
        ProcessBuilder run = Typed.process("run", "--store", "store").directory(folder.toFile());
        run.command().add(1, "-Xlog:class+load:file=classes.log:none");
        assertThat(run.redirectOutput(ProcessBuilder.Redirect.DISCARD).start().waitFor())
                .isZero();
        assertThat(Files.readAllLines(classes))
                .anyMatch(line -> line.startsWith("io.trialgate.runtime."))
                .noneMatch(line -> line.matches("(io\\.trialgate\\.adapters\\.temporal|io\\.temporal|io\\.grpc)\\..*"));
    }
}
