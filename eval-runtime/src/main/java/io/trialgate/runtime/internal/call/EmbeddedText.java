package io.trialgate.runtime.internal.call;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Usage;
import io.trialgate.ports.Embedding;
import io.trialgate.ports.EmbeddingModel;
import io.trialgate.ports.Failure;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** What came of embedding one text: a vector or a failure, and its share of the request's usage. Thread-safe. */
final class EmbeddedText {
    static final Usage FREE = new Usage(0, 0, 0, BigDecimal.ZERO, null);
    private static final int EXTRA_DECIMALS = 6;

    private final @Nullable Embedding embedding;
    private final @Nullable Failure failure;
    private final @Nullable String revision;
    private @Nullable Usage unpaid;

    private EmbeddedText(
            @Nullable Embedding embedding,
            @Nullable Failure failure,
            @Nullable String revision,
            @Nullable Usage share) {
        this.embedding = embedding;
        this.failure = failure;
        this.revision = revision;
        this.unpaid = share;
    }

    static EmbeddedText failed(Failure failure) {
        return new EmbeddedText(null, failure, null, FREE);
    }

    /** Divides a reply among its texts. Their shares go by their lengths, and add up to exactly what the reply states. */
    static List<EmbeddedText> of(List<String> texts, EmbeddingModel.Reply reply) {
        long whole = texts.stream().mapToLong(String::length).sum();
        List<EmbeddedText> embedded = new ArrayList<>();
        long before = 0;
        for (int i = 0; i < texts.size(); i++) {
            long after = before + texts.get(i).length();
            Usage share = reply.usage() == null ? null : share(reply.usage(), before, after, whole);
            before = after;
            try {
                embedded.add(new EmbeddedText(new Embedding(reply.vectors().get(i)), null, reply.revision(), share));
            } catch (IllegalArgumentException e) {
                embedded.add(new EmbeddedText(
                        null, Failure.grader(String.valueOf(e.getMessage())), reply.revision(), share));
            }
        }
        return embedded;
    }

    private static Usage share(Usage usage, long from, long to, long whole) {
        BigDecimal tokens = BigDecimal.valueOf(usage.tokens());
        BigDecimal cost = usage.cost();
        return new Usage(
                between(tokens, from, to, whole, 0).longValueExact(),
                0,
                0,
                cost == null ? null : between(cost, from, to, whole, Math.max(0, cost.scale()) + EXTRA_DECIMALS),
                null);
    }

    /** The ends are rounded and not the part itself, so that no rounding error is left over. */
    private static BigDecimal between(BigDecimal amount, long from, long to, long whole, int decimals) {
        LongFunction<BigDecimal> upTo = end ->
                amount.multiply(BigDecimal.valueOf(end)).divide(BigDecimal.valueOf(whole), decimals, RoundingMode.DOWN);
        return upTo.apply(to).subtract(upTo.apply(from));
    }

    Embedding embedding() throws Failure {
        if (embedding == null) {
            throw requireNonNull(failure);
        }
        return embedding;
    }

    @Nullable
    String revision() {
        return revision;
    }

    /** True if the model refused this text itself, as for its length. */
    boolean isRefused() {
        return failure != null && failure.kind() == Failure.Kind.TARGET;
    }

    /** False after an outage, which a later trial need not meet. */
    boolean isLasting() {
        return failure == null || !failure.kind().isOutage();
    }

    /** About how many bytes it takes to remember it. */
    int weight() {
        return 400
                + (embedding == null
                        ? 2 * requireNonNull(failure).getMessage().length()
                        : Float.BYTES * embedding.dimensions());
    }

    /** The first trial to use the text pays for it, and it is free for the others. Null if the usage is unknown. */
    synchronized @Nullable Usage takeUsage() {
        Usage share = unpaid;
        unpaid = FREE;
        return share;
    }
}
