package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.ports.Store;
import io.trialgate.runtime.Trialgate;
import io.trialgate.store.MemoryStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreCopyTest {
    static final String EVAL = "../examples/recorded/eval.yaml";

    @TempDir
    Path folder;

    private String from;
    private String to;

    @BeforeEach
    void name() {
        from = folder.resolve("from").toString();
        to = folder.resolve("to").toString();
    }

    static final String BUILD = "target.identity.git=3f2a1c9";

    static Typed in(String store, String... arguments) {
        return Typed.command(Map.of("TRIALGATE_STORE", store), false, arguments);
    }

    static void succeed(String store, String... arguments) {
        Typed typed = in(store, arguments);
        assertThat(typed.exit()).as(typed.toString()).isZero();
    }

    static void promote(String store) {
        succeed(store, "run", EVAL, "--set", BUILD);
        succeed(store, "promote", "latest", "--approver", "release-manager");
    }

    @Test
    void copiesOnlyWhatIsNew() throws Exception {
        promote(from);
        assertThat(copy().out()).contains("Copied", "INTACT");
        assertThat(copy().out()).contains("Nothing to copy");
        succeed(from, "revoke", "latest", "--by", "release-manager");
        assertThat(in(from, "store", "copy", from, to, "--json")
                        .json()
                        .get("files")
                        .text())
                .isEqualTo("2");
        assertThat(in(to, "audit")).isEqualTo(in(from, "audit"));
    }

    @Test
    void refusesAnotherHistoryBeforeWriting() {
        promote(from);
        promote(to);
        Typed before = in(to, "audit");
        assertThat(copy()).matches(typed -> typed.exit() == 2 && typed.err().contains("different history"));
        assertThat(in(to, "audit")).isEqualTo(before);
    }

    @Test
    void refusesNoStoreAndItsOwnFolder() {
        assertThat(copy().err()).contains("no store to copy");
        promote(from);
        to = from + "/inner";
        assertThat(copy().err()).contains("into itself");
    }

    @Test
    void aCopyThatDiesAtAnyWriteCannotBeReadAndCanBeFinished() {
        promote(from);
        succeed(from, "revoke", "latest", "--by", "release-manager");
        try (Trialgate source = Trialgate.builder().store(from).build()) {
            long files = source.copyTo(new MemoryStore()).files();
            assertThat(files).isGreaterThan(8);
            for (int writes = 1; writes <= files; writes++) {
                Store half = new MemoryStore();
                Trialgate alreadyOpen = Trialgate.builder().store(half).build();
                Store dying = new Dying(half, new AtomicInteger(writes));
                assertThatThrownBy(() -> source.copyTo(dying)).hasMessage("died");
                assertThatThrownBy(() -> Trialgate.builder().store(half).build())
                        .hasMessageContaining("only a part");
                assertThat(alreadyOpen.releases().audit().head()).isEmpty();
                assertThat(source.copyTo(half).audit())
                        .isEqualTo(source.releases().audit());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgresql://ci:hunter2@127.0.0.1/db", "postgres://ci:hunter2/?#@@127.0.0.1/db",
                        "postgresql://ci%3Ahunter2@127.0.0.1/db",
                "postgresql://127.0.0.1/db?password=hunter2", "postgresql://127.0.0.1/db?pwd=hunter2",
                        "postgresql://ci:hunter2",
                "jdbc:postgresql://127.0.0.1/db?password=hunter2", "postgresql:/ci:hunter2@127.0.0.1",
                        "host=127.0.0.1 password=hunter2"
            })
    void aPasswordInALocationIsRefusedAndNotRepeated(String location) {
        assertThat(List.of(in(location, "list"), in(from, "store", "copy", from, location)))
                .allMatch(typed -> typed.exit() == 2 && !typed.toString().contains("hunter2"));
    }

    @Test
    void aMisplacedUriIsNotRepeatedWithItsPassword() {
        assertThat(in(from, "list", "postgresql://ci:hunter2@127.0.0.1/db").err())
                .contains("postgresql://")
                .doesNotContain("hunter2");
    }

    @Test
    void theFolderStoresTypeIsNoUriScheme() {
        assertThat(in("directory://runs", "list").err()).contains("a store is a folder, or a URI");
    }

    @Test
    void aUserOfAFolderLoadsOnlyTheProviderOfPostgres() throws Exception {
        Path log = folder.resolve("classes");
        ProcessBuilder run = Typed.process("run", "../examples/support-agent/eval.yaml", "--store", from);
        run.command().add(1, "-verbose:class");
        assertThat(run.redirectErrorStream(true)
                        .redirectOutput(log.toFile())
                        .start()
                        .waitFor())
                .isZero();
        assertThat(Files.readAllLines(log))
                .anyMatch(line -> line.contains("DirectoryStore "))
                .filteredOn(line -> !line.contains("PostgresStoreProvider"))
                .noneMatch(line -> line.matches(".* (io.trialgate.adapters.postgres|org.postgresql|com.zaxxer)\\..*"));
    }

    private Typed copy() {
        return in(from, "store", "copy", from, to);
    }

    private record Dying(Store store, AtomicInteger writes) implements Store {
        @Override
        public boolean put(String name, byte[] content) {
            if (writes.getAndDecrement() <= 0) {
                throw new UncheckedIOException("died", new IOException());
            }
            return store.put(name, content);
        }

        @Override
        public Optional<byte[]> get(String name) {
            return store.get(name);
        }

        @Override
        public List<String> list(String folder) {
            return store.list(folder);
        }

        @Override
        public void delete(String name) {
            store.delete(name);
        }
    }
}
