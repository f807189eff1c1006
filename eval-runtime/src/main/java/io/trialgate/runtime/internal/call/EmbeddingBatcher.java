package io.trialgate.runtime.internal.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Value;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the texts of concurrent trials into batches, and remembers their vectors. It has no thread of its own: a trial
 * that begins a batch also sends it. Thread-safe.
 */
final class EmbeddingBatcher {
    /** No token is shorter than a byte, so a batch stays within OpenAI's 300,000 tokens. */
    static final int MAX_BYTES = 250_000;

    private static final Duration MAX_WAIT = Duration.ofMillis(50);
    private static final long REMEMBERED_BYTES = 32 << 20;

    private final int batchSize;
    private final int concurrency;
    private final Sender sender;
    private final Map<Fingerprint, Item> underWay = new HashMap<>();
    private final Cache<Fingerprint, EmbeddedText> remembered = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(REMEMBERED_BYTES)
            .<Fingerprint, EmbeddedText>weigher((key, embedded) -> embedded.weight())
            .build();

    private @Nullable Batch open;

    /** Makes the requests for a batch. */
    interface Sender {
        /** Gives each item its result. {@code items} closes the batch, so texts can join it until a request may start. */
        void send(Supplier<List<Item>> items, BiConsumer<Item, EmbeddedText> onResult) throws InterruptedException;
    }

    /**
     * One text of a batch.
     *
     * @param context of the trial that asked first
     * @param result empty if the batch's sender was interrupted, so that the text must be asked for again
     */
    record Item(
            Fingerprint key,
            String text,
            ModelCalls.CallContext context,
            CompletableFuture<Optional<EmbeddedText>> result) {}

    private static final class Batch {
        final List<Item> items = new ArrayList<>();
        final CountDownLatch ready = new CountDownLatch(1);
        int bytes;
        int trials;
    }

    EmbeddingBatcher(int batchSize, int concurrency, Sender sender) {
        this.batchSize = batchSize;
        this.concurrency = concurrency;
        this.sender = sender;
    }

    /** What came of each text. */
    Map<String, EmbeddedText> embed(Collection<String> texts, ModelCalls.CallContext context)
            throws InterruptedException {
        Map<String, EmbeddedText> results = new HashMap<>();
        Map<String, Fingerprint> wanted =
                new LinkedHashMap<>(Maps.toMap(texts, text -> Fingerprint.of(Value.of(text))));
        while (!wanted.isEmpty()) {
            List<Batch> begun = new ArrayList<>();
            Map<String, Item> awaited = enqueue(wanted, context, results, begun);
            send(begun);
            for (Map.Entry<String, Item> each : awaited.entrySet()) {
                await(each.getValue()).ifPresent(embedded -> results.put(each.getKey(), embedded));
            }
            wanted.keySet().removeAll(results.keySet());
        }
        return results;
    }

    /** Adds what is remembered to {@code results} and any new batch to {@code begun}, and returns the items of the other texts. */
    private synchronized Map<String, Item> enqueue(
            Map<String, Fingerprint> texts,
            ModelCalls.CallContext context,
            Map<String, EmbeddedText> results,
            List<Batch> begun) {
        Map<String, Item> awaited = new HashMap<>();
        texts.forEach((text, key) -> {
            EmbeddedText known = remembered.getIfPresent(key);
            if (known != null) {
                results.put(text, known);
            } else {
                awaited.put(
                        text,
                        underWay.computeIfAbsent(
                                key, unused -> add(new Item(key, text, context, new CompletableFuture<>()), begun)));
            }
        });
        if (open != null && !awaited.isEmpty() && ++open.trials >= concurrency) {
            // No other trial is left to wait for.
            open.ready.countDown();
        }
        return awaited;
    }

    private Item add(Item item, List<Batch> begun) {
        int bytes = item.text.getBytes(UTF_8).length;
        if (open != null && open.bytes + bytes > MAX_BYTES) {
            close(open);
        }
        if (open == null) {
            open = new Batch();
            begun.add(open);
        }
        open.items.add(item);
        open.bytes += bytes;
        if (open.items.size() == batchSize) {
            close(open);
        }
        return item;
    }

    @CanIgnoreReturnValue
    private synchronized List<Item> close(Batch batch) {
        if (open == batch) {
            open = null;
        }
        batch.ready.countDown();
        return batch.items;
    }

    private void send(List<Batch> begun) throws InterruptedException {
        try {
            for (Batch batch : begun) {
                boolean unused = batch.ready.await(MAX_WAIT.toNanos(), TimeUnit.NANOSECONDS);
                sender.send(() -> close(batch), (item, embedded) -> complete(item, Optional.of(embedded)));
            }
        } finally {
            // Other trials wait for these batches, and must not wait for ever if this one is interrupted.
            begun.forEach(batch -> close(batch).forEach(item -> complete(item, Optional.empty())));
        }
    }

    private synchronized void complete(Item item, Optional<EmbeddedText> result) {
        if (item.result.complete(result)) {
            underWay.remove(item.key);
            result.filter(EmbeddedText::isLasting).ifPresent(embedded -> remembered.put(item.key, embedded));
        }
    }

    private static Optional<EmbeddedText> await(Item item) throws InterruptedException {
        try {
            return item.result.get();
        } catch (ExecutionException e) {
            throw new IllegalStateException("a text's result is never an exception", e);
        }
    }
}
