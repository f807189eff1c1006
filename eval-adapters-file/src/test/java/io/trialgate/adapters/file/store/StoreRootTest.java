package io.trialgate.adapters.file.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class StoreRootTest {
    @TempDir
    Path folder;

    @Test
    void aNewStoreIsTheUsersAloneWhateverFirstWritesToIt() throws IOException {
        Path empty = open(Files.createDirectory(folder.resolve("empty")));
        write(empty);
        write(folder.resolve("deep/new"));
        new DirectoryStore(folder.resolve("locked")).tryLock("a").orElseThrow().close();

        for (String store : List.of("empty", "deep/new", "locked")) {
            assertThat(mode(folder.resolve(store))).isEqualTo("rwx------");
            assertThat(folder.resolve(store + "/.gitignore")).hasContent("*");
        }
    }

    @Test
    void aStoreThatWasOpenedToOthersStaysSo() throws IOException {
        Path shared = Files.setAttribute(Files.createDirectory(folder.resolve("shared")), "unix:mode", 02770);
        write(shared);
        write(folder.resolve("old"));
        write(open(folder.resolve("old")));

        assertThat(mode(shared)).isEqualTo("rwxrwx---");
        assertThat(mode(folder.resolve("old"))).isEqualTo("rwxr-xr-x");
    }

    @Test
    void aLostGitignoreComesBack() throws IOException {
        write(folder);
        Files.delete(folder.resolve(".gitignore"));
        write(folder);

        assertThat(folder.resolve(".gitignore")).hasContent("*");
    }

    @Test
    void aProjectThatServesAsTheStoreIsNotHiddenFromGit() throws IOException {
        Files.writeString(folder.resolve("eval.yaml"), "");
        write(folder);
        write(folder);

        assertThat(folder.resolve(".gitignore")).doesNotExist();
    }

    private static void write(Path root) {
        new DirectoryStore(root).put("store.json", new byte[0]);
    }

    private static Path open(Path root) throws IOException {
        return Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwxr-xr-x"));
    }

    private static String mode(Path root) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(root));
    }
}
