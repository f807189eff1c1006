package io.trialgate.runtime;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Response;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FullDiskTest {
    @TempDir
    Path folder;

    @Test
    void aStoreThatFailsDuringARunSaysHowToGoOn() throws IOException {
        Path store = folder.resolve("store");
        Path drafts = store.resolve(".drafts");
        AtomicBoolean first = new AtomicBoolean(true);
        Eval eval = Evals.eval(
                (task, attempt) -> {
                    if (first.getAndSet(false)) {
                        block(drafts);
                    }
                    return Response.of(task.text());
                },
                Evals.suite("s", Evals.RIGHT));
        Trialgate trialgate = Evals.open(store);

        assertThatThrownBy(() -> trialgate.run(eval))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("--resume " + trialgate.find("latest").id());

        Files.delete(drafts);
        trialgate.resume(eval, trialgate.find("latest"), new RunOptions()).requirePass();
    }

    /** Unlike a permission, a file in the way stops root too. */
    private static void block(Path drafts) {
        try {
            Files.delete(drafts);
            Files.createFile(drafts);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
