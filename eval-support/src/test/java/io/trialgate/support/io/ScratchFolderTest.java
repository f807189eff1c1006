package io.trialgate.support.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchFolderTest {
    @TempDir
    Path parent;

    @Test
    void itIsPrivateAndLeavesNothing() throws IOException {
        try (ScratchFolder folder = ScratchFolder.create(parent)) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.path())))
                    .isEqualTo("rwx------");
            Files.createDirectories(folder.path().resolve("a/".repeat(20)));
        }
        assertThat(parent).isEmptyDirectory();
    }

    @Test
    void theFolderOfAKilledProcessIsSweptAndThatOfALiveOneIsNot(@TempDir Path elsewhere) throws Exception {
        Path kept = Files.writeString(elsewhere.resolve("kept"), "");
        Path notOurs = Files.createDirectory(parent.resolve("trialgate-7"));
        Process live = holder();
        Process killed = holder();
        try {
            Path inUse = Path.of(live.inputReader().readLine());
            Path abandoned = Path.of(killed.inputReader().readLine());
            Files.createSymbolicLink(abandoned.resolve("link"), elsewhere);
            killed.destroyForcibly().waitFor();

            ScratchFolder.create(parent).close();

            assertThat(parent.toRealPath().toFile().list())
                    .containsExactlyInAnyOrder(
                            notOurs.getFileName().toString(),
                            inUse.getFileName().toString(),
                            inUse.getFileName() + ".lock");
            assertThat(kept).exists();
        } finally {
            live.destroyForcibly().waitFor();
            killed.destroyForcibly().waitFor();
        }
    }

    private Process holder() throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(
                        java, "-cp", System.getProperty("java.class.path"), Holder.class.getName(), parent.toString())
                .start();
    }

    static final class Holder {
        private Holder() {}

        public static void main(String[] arguments) throws IOException {
            try (ScratchFolder folder = ScratchFolder.create(Path.of(arguments[0]))) {
                System.out.println(folder.path());
                System.in.readAllBytes();
            }
        }
    }
}
