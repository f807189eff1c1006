package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Status;
import io.trialgate.domain.value.Value;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ReviewSurvivalTest {
    private final Map<String, Status> acknowledged = new HashMap<>();

    @Test
    void noAcknowledgedLabelIsLostWhenTheServerIsKilled(@TempDir Path folder) throws Exception {
        Path store = folder.resolve("store");
        assertThat(Reviewing.runWaitingTrials(folder, 1000).exit()).isEqualTo(Exit.INCONCLUSIVE);
        Random random = new Random(6);
        for (int kill = 0; kill < 8; kill++) {
            try (Reviewing review = Reviewing.start(store)) {
                labelNext(review);
                CompletableFuture.delayedExecutor(random.nextInt(60_000), TimeUnit.MICROSECONDS)
                        .execute(review::close);
                assertThatThrownBy(() -> {
                            while (true) {
                                labelNext(review);
                            }
                        })
                        .isInstanceOf(IOException.class);
            }
        }

        assertThat(Typed.command(store, false, "gate").exit()).isEqualTo(Exit.INCONCLUSIVE);
        Map<String, Status> settled = new HashMap<>();
        try (Trialgate trialgate = Trialgate.builder().store(store).build()) {
            trialgate
                    .find("latest")
                    .trials()
                    .filter(trial -> trial.status() != Status.PENDING_REVIEW)
                    .forEach(trial -> settled.put(trial.testCase().id(), trial.status()));
        }
        // Each kill may have come between a label's being stored and its being acknowledged.
        assertThat(settled).containsAllEntriesOf(acknowledged).hasSizeBetween(8, acknowledged.size() + 8);
    }

    private void labelNext(Reviewing review) throws Exception {
        Value item = review.post("/next", Map.of()).get("item");
        String input = review.send("/text", Map.of("key", item.get("key"))).replaceAll("(?s).*?>(\\d+)</dd>.*", "$1");
        assertThat(acknowledged).doesNotContainKey(input);
        boolean even = Integer.parseInt(input) % 2 == 0;
        review.post("/label", Map.of("key", item.get("key"), "choice", even ? "pass" : "fail", "ms", 5));
        acknowledged.put(input, even ? Status.PASSED : Status.FAILED);
    }
}
