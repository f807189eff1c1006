package io.trialgate.adapters.file.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.ports.Store;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DirectoryStoreTest {
    private static final byte[] ONE = {1};
    private static final int LARGE = 1 << 20;

    @TempDir
    Path folder;

    private static Store store(Path root, boolean hardLinks) {
        return hardLinks
                ? new DirectoryStore(root)
                : new DirectoryStore(root, new AtomicFileCreator((link, existing) -> {
                    throw new FileSystemException(link.toString(), null, "Operation not supported");
                }));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anInterruptedThreadStillSavesItsRecord(boolean hardLinks) {
        Store store = store(folder, hardLinks);
        Thread.currentThread().interrupt();
        try {
            assertThat(store.put("run.json", ONE)).isTrue();
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(store.get("run.json")).contains(ONE);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void readingCreatesNothingAndWritingIsOnce(boolean hardLinks) {
        Path root = folder.resolve("store");
        Store store = store(root, hardLinks);
        store.delete("a/b");
        assertThat(store.list("")).isEmpty();
        assertThat(store.get("a/b")).isEmpty();
        assertThat(root).doesNotExist();
        assertThat(List.of(store.put("a/b", ONE), store.put("a/b", new byte[2])))
                .containsExactly(true, false);
        assertThat(store.get("a/b")).contains(ONE);
        assertThat(store.get("a")).isEmpty();
        assertThat(store.list("")).containsExactly("a");
        assertThat(store.list("a/b")).isEmpty();
        assertThat(root.resolve(".gitignore")).hasContent("*");
        store.delete("a/b");
        assertThat(root.resolve("a")).doesNotExist();
    }

    @Test
    void aFolderOfOtherFilesIsNotHiddenFromGit() throws IOException {
        Files.writeString(folder.resolve("Notes.txt"), "mine");
        new DirectoryStore(folder).put("a", ONE);
        assertThat(folder.resolve(".gitignore")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "../a", "/a", "a//b", "a/", "A", ".drafts/a", "a\\b"})
    void namesAreValidated(String name) {
        assertThatThrownBy(() -> new DirectoryStore(folder).put(name, ONE))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void aFileInTheWayIsNamed() throws IOException {
        Path file = Files.writeString(folder.resolve("a"), "");
        assertThatThrownBy(() -> new DirectoryStore(file).put("b", ONE)).hasMessageContaining(file + " is in the way");
        assertThatThrownBy(() -> new DirectoryStore(file).list("")).hasMessageContaining(file + " is in the way");
        assertThatThrownBy(() -> new DirectoryStore(folder).put("a/b/c", ONE))
                .hasMessageContaining(file + " is in the way");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void oneOfManyWritersWinsWhileFoldersArePruned(boolean hardLinks) throws Exception {
        AtomicInteger wins = new AtomicInteger();
        List<Callable<Void>> writers = IntStream.range(0, 6)
                .<Callable<Void>>mapToObj(writer -> () -> {
                    Store store = store(folder.resolve("store"), hardLinks);
                    for (int i = 0; i < 300; i++) {
                        wins.addAndGet(store.put("shared/" + i, ONE) ? 1 : 0);
                        assertThat(store.put("a/b/" + writer, ONE)).isTrue();
                        assertThat(store.list("a/b")).contains(String.valueOf(writer));
                        store.delete("a/b/" + writer);
                    }
                    return null;
                })
                .toList();
        ExecutorService threads = Executors.newFixedThreadPool(writers.size());
        try {
            for (Future<Void> writer : threads.invokeAll(writers)) {
                writer.get();
            }
        } finally {
            threads.shutdown();
        }
        assertThat(wins).hasValue(300);
    }

    @Test
    void killedProcessesLeaveOnlyWholeBlobs() throws Exception {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Writer.class.getName(),
                folder.toString());
        for (Process writer : List.of(builder.start(), builder.start(), builder.start())) {
            writer.getInputStream().read();
            writer.destroyForcibly().waitFor();
        }
        Path drafts = folder.resolve(".drafts");
        Files.setLastModifiedTime(Files.write(drafts.resolve("old.draft"), ONE), FileTime.fromMillis(1000));
        Store store = new DirectoryStore(folder);
        assertThat(store.list("runs"))
                .isNotEmpty()
                .allMatch(name -> store.get("runs/" + name).orElseThrow().length == LARGE);
        assertThat(store.put("after", ONE)).isTrue();
        assertThat(drafts.resolve("old.draft")).doesNotExist();
    }

    static final class Writer {
        public static void main(String[] arguments) {
            Store store = new DirectoryStore(Path.of(arguments[0]));
            for (int i = 0; i < 100; i++) {
                store.put("runs/" + i, new byte[LARGE]);
                if (i == 3) {
                    System.out.println();
                }
            }
        }
    }
}
