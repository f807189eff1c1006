package io.trialgate.runtime.internal.call;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.EmbeddingModel;
import io.trialgate.ports.Failure;
import io.trialgate.runtime.internal.call.EmbeddingBatcher.Item;
import io.trialgate.runtime.internal.call.ModelCalls.CallContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class EmbeddingBatcherTest {
    private final List<List<String>> requests = new CopyOnWriteArrayList<>();

    private static EmbeddingBatcher batcher(EmbeddingModel model) {
        return new EmbeddingBatcher(100, 1, sender(model));
    }

    private static EmbeddingRequests sender(EmbeddingModel model) {
        LoadedEmbedding loaded = new LoadedEmbedding(
                model, 100, new CallPolicy(true, 0, null, 0), Pricing.AS_REPORTED, Value.NULL, Value.NULL, List.of());
        return new EmbeddingRequests(model, new ModelConnection(loaded, 4, new RateLimiters()));
    }

    private EmbeddingModel.Reply reply(List<String> texts, int dimensions) {
        requests.add(texts);
        float[] vector = new float[dimensions];
        Arrays.fill(vector, 1);
        return EmbeddingModel.Reply.of(Collections.nCopies(texts.size(), vector));
    }

    @Test
    void aTrialTakesOverTheTextOfOneThatWasInterrupted() throws Exception {
        CountDownLatch sent = new CountDownLatch(1);
        EmbeddingBatcher batcher = batcher(texts -> {
            if (sent.getCount() > 0) {
                sent.countDown();
                new CountDownLatch(1).await();
            }
            return reply(texts, 2);
        });
        Thread sender = new Thread(new FutureTask<>(() -> batcher.embed(List.of("shared"), CallContext.NONE)));
        sender.start();
        sent.await();
        FutureTask<Map<String, EmbeddedText>> other =
                new FutureTask<>(() -> batcher.embed(List.of("shared", "own"), CallContext.NONE));
        new Thread(other).start();
        while (requests.isEmpty()) {
            Thread.onSpinWait();
        }
        sender.interrupt();
        assertThat(other.get()).containsOnlyKeys("shared", "own");
        assertThat(requests).containsExactly(List.of("own"), List.of("shared"));
    }

    @Test
    void aBatchIsBoundedInBytes() throws Exception {
        List<String> texts =
                Stream.of("é", "ü", "ö").map(letter -> letter.repeat(50_000)).toList();
        assertThat(batcher(asked -> reply(asked, 2)).embed(texts, CallContext.NONE))
                .hasSize(3);
        assertThat(requests.stream().map(List::size)).containsExactly(2, 1);
    }

    @Test
    void theVectorsThatWereUsedLongestAgoAreForgotten() throws Exception {
        EmbeddingBatcher batcher = batcher(texts -> reply(texts, 1 << 20));
        for (int i = 0; i < 10; i++) {
            assertThat(batcher.embed(List.of("key", "output " + i), CallContext.NONE))
                    .hasSize(2);
        }
        assertThat(batcher.embed(List.of("key", "output 0", "output 9"), CallContext.NONE))
                .hasSize(3);
        assertThat(requests.get(10)).containsExactly("output 0");
    }

    @Test
    void whatAServerEchoesOfAWithheldCaseReachesNoOtherTrial() throws Exception {
        EmbeddingModel echoing = texts -> {
            throw Failure.throttled("slow down: " + texts);
        };
        CallContext hidden = new CallContext("s", "h", 1, false, false, true, reply -> false);
        List<Item> items = List.of(item("open", CallContext.NONE), item("HIDDEN", hidden));

        List<EmbeddedText> results = new ArrayList<>();
        sender(echoing).send(() -> items, (item, result) -> results.add(result));
        assertThat(results)
                .hasSize(2)
                .allSatisfy(result -> assertThatThrownBy(result::embedding)
                        .hasMessageContaining("withheld")
                        .hasMessageNotContaining("HIDDEN"));
    }

    private static Item item(String text, CallContext context) {
        return new Item(Fingerprint.of(Value.of(text)), text, context, new CompletableFuture<>());
    }
}
