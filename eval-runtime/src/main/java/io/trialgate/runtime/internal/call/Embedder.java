package io.trialgate.runtime.internal.call;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Spend;
import io.trialgate.domain.Usage;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Embedding;
import io.trialgate.ports.Failure;
import io.trialgate.store.ReplyCache;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a grader the vectors of its texts, if they can be compared and each stands for the whole of its text. Thread-safe. */
final class Embedder {
    /** Further texts join a batch while these are under way, so a slow model gets larger batches and not more of them. */
    private static final int MAX_REQUESTS_AT_ONCE = 4;

    /** The smallest models in use read 128 tokens, and few texts have more than one for every two bytes. */
    private static final int MAX_UNTESTED_BYTES = 256;

    private static final String FILLER = " 7 zebra";

    /** Above the noise between two runs of a model, and far below what a tenth more text changes. */
    private static final double SAME_VECTOR = 1 - 1e-5;

    private final LoadedEmbedding model;
    private final EmbeddingBatcher batcher;

    Embedder(LoadedEmbedding model, int concurrency, RateLimiters pacing) {
        ModelConnection connection = new ModelConnection(model, Math.min(concurrency, MAX_REQUESTS_AT_ONCE), pacing);
        this.model = model;
        this.batcher =
                new EmbeddingBatcher(model.batchSize(), concurrency, new EmbeddingRequests(model.model(), connection));
    }

    /** {@code charge} is told this trial's share of the cost, even if a text fails. */
    ReplyCache.Vectors embed(List<String> texts, ModelCalls.CallContext context, Consumer<Spend> charge)
            throws Failure, InterruptedException {
        Map<String, String> lengthened = lengthenedCopies(texts);
        Map<String, EmbeddedText> results = batcher.embed(
                Stream.concat(texts.stream(), lengthened.values().stream()).toList(), context);
        Usage usage = takeUsage(results.values());
        charge.accept(model.pricing().of(usage));

        List<EmbeddedText> embedded =
                texts.stream().map(text -> requireNonNull(results.get(text))).toList();
        List<Embedding> embeddings = new ArrayList<>();
        for (EmbeddedText each : embedded) {
            embeddings.add(each.embedding());
            requireComparable(embedded.get(0), each);
        }
        for (Map.Entry<String, String> each : lengthened.entrySet()) {
            requireReadWhole(
                    each.getKey(),
                    requireNonNull(results.get(each.getKey())),
                    requireNonNull(results.get(each.getValue())));
        }
        return new ReplyCache.Vectors(embeddings, usage, embedded.get(0).revision());
    }

    /** Many servers cut a long text and do not say so. That shows when a copy with more words at its end gets the same vector. */
    private Map<String, String> lengthenedCopies(List<String> texts) throws Failure {
        Map<String, String> copies = new LinkedHashMap<>();
        for (String text : texts) {
            int bytes = text.getBytes(UTF_8).length;
            if (text.isBlank() || bytes > EmbeddingBatcher.MAX_BYTES) {
                throw Failure.grader(
                        text.isBlank()
                                ? "it is blank"
                                : "it has " + Words.count(bytes, "byte") + ", and the limit is "
                                        + Words.number(EmbeddingBatcher.MAX_BYTES));
            } else if (bytes > MAX_UNTESTED_BYTES && model.model().mayTruncate()) {
                copies.put(text, text + FILLER.repeat(bytes / 10 / FILLER.length()));
            }
        }
        return copies;
    }

    private static @Nullable Usage takeUsage(Collection<EmbeddedText> results) {
        Usage sum = EmbeddedText.FREE;
        for (EmbeddedText each : results) {
            Usage share = each.takeUsage();
            sum = sum == null || share == null ? null : sum.plus(share);
        }
        return sum;
    }

    /** A model that refuses the longer copy does not cut texts. */
    private static void requireReadWhole(String text, EmbeddedText whole, EmbeddedText longer) throws Failure {
        if (longer.isRefused()) {
            return;
        }
        requireComparable(whole, longer);
        if (whole.embedding().cosine(longer.embedding()) > SAME_VECTOR) {
            throw Failure.grader(
                    "the model reads only the start of a text of "
                            + Words.count(text.codePointCount(0, text.length()), "character")
                            + ", as more words at its end change nothing; use a model that takes longer texts, or grade a part with 'extract'");
        }
    }

    private static void requireComparable(EmbeddedText first, EmbeddedText second) throws Failure {
        int wanted = first.embedding().dimensions();
        int found = second.embedding().dimensions();
        if (!Objects.equals(first.revision(), second.revision())) {
            throw Failure.grader("the model changed from " + Words.quote(ModelCalls.revision(first.revision())) + " to "
                    + Words.quote(ModelCalls.revision(second.revision())) + ", and their vectors cannot be compared");
        } else if (found != wanted) {
            throw Failure.grader(
                    "one vector has " + Words.count(wanted, "number") + " and another has " + Words.number(found));
        }
    }
}
