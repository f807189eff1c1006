package io.trialgate.runtime.internal.call;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.trialgate.domain.ModelDetails;
import io.trialgate.domain.Spend;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Model;
import io.trialgate.store.ReplyCache;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The only way to a model, in any role. It adds retries, pacing, the cache and prices, and stops calling a model that
 * is down. One instance serves one run, check or calibration. Thread-safe.
 */
public final class ModelCalls {
    private static final int MAX_REVISION_LENGTH = 200;

    private final int concurrency;
    private final RateLimiters pacing;
    private final Redactor redactor;
    private final Optional<ReplyCache> cache;
    private final Map<LoadedModel, ModelConnection> connections = new ConcurrentHashMap<>();
    private final Map<LoadedEmbedding, Embedder> embedders = new ConcurrentHashMap<>();

    /**
     * The trial that a call is made for.
     *
     * @param cacheable false if the reply must be fresh, or its text may not be stored
     * @param resumed true if the trial met an error before. Its outages are not counted, so that cases which always meet
     *     one cannot keep a resumed run from reaching the others
     * @param withheld true if the case's text may not be shown
     * @param holdsSecret whether the case's graders find a secret in a reply, which then stays out of the cache
     */
    public record CallContext(
            String suite,
            String caseId,
            int trial,
            boolean cacheable,
            boolean resumed,
            boolean withheld,
            Predicate<Value> holdsSecret) {
        /** For a call that no trial of a run makes. */
        public static final CallContext NONE = new CallContext("", "", 0, false, false, false, reply -> false);

        /** A server's message as it may be shown outside this trial, since a server can echo the case. */
        public String displayMessage(String message) {
            return withheld
                    ? "the server refused a case whose text is withheld, so its words are too; check the key and the quota"
                    : message;
        }
    }

    /**
     * A model's reply.
     *
     * @param latencyMillis how long it took; for a cached reply, when it was first given
     * @param key where {@link #cache} would cache it; null if it may not be cached, or already is
     */
    public record Answer(
            Model.Reply reply, Spend spend, boolean cached, long latencyMillis, ReplyCache.@Nullable Key key) {
        /** The model as its provider named it. */
        public String revision() {
            return ModelCalls.revision(reply.revision());
        }
    }

    /**
     * The vectors of some texts.
     *
     * @param key where {@link #cache} would cache them; null if they may not be cached, or already are
     */
    public record Embedded(ReplyCache.Vectors vectors, ReplyCache.@Nullable VectorKey key) {
        /** The model as its provider named it. */
        public String revision() {
            return ModelCalls.revision(vectors.revision());
        }
    }

    /** At most {@code concurrency} requests to each model are under way at once. */
    public ModelCalls(int concurrency, RateLimiters pacing, Redactor redactor, Optional<ReplyCache> cache) {
        this.pacing = pacing;
        this.concurrency = concurrency;
        this.redactor = redactor;
        this.cache = cache;
    }

    /** Answers from the cache, or else asks the model. A new reply is cached only once it is given to {@link #cache}. */
    public Answer call(LoadedModel model, Model.Request request, CallContext context, RequestTimer timer)
            throws Failure, InterruptedException {
        requireFeatures(model.model(), request);
        ReplyCache.Key key = cache.isPresent() && context.cacheable
                ? new ReplyCache.Key(model.description(), request, context.suite, context.caseId, context.trial)
                : null;
        Optional<ReplyCache.Entry> cached = key == null ? Optional.empty() : usingCache(replies -> replies.get(key));
        ReplyCache.Entry entry = cached.isPresent() ? cached.get() : ask(model, request, context, timer);
        boolean secret = key != null && context.holdsSecret.test(ReplyCache.textOf(entry.reply()));
        if (key != null && secret && cached.isPresent()) {
            // It was cached before the case had such a grader.
            var unused = usingCache(replies -> replies.remove(key));
        }
        return new Answer(
                entry.reply(),
                model.pricing().of(entry.reply().usage()),
                cached.isPresent(),
                entry.latencyMillis(),
                cached.isPresent() || secret ? null : key);
    }

    /** Caches an answer that was usable, unless the exchange holds a secret. */
    public void cache(Answer answer) throws Failure {
        ReplyCache.Key key = answer.key;
        if (key != null && !redactor.findsSecretIn(ReplyCache.textOf(key, answer.reply))) {
            var unused =
                    usingCache(replies -> replies.put(key, new ReplyCache.Entry(answer.reply, answer.latencyMillis)));
        }
    }

    /** Like {@link #call}, for vectors. {@code charge} is told what they cost, even if some of them fail. */
    public Embedded embed(LoadedEmbedding model, List<String> texts, CallContext context, Consumer<Spend> charge)
            throws Failure, InterruptedException {
        checkArgument(!texts.isEmpty(), "there is no text to embed");
        ReplyCache.VectorKey key = cache.isPresent() && context.cacheable
                ? new ReplyCache.VectorKey(
                        model.description(), List.copyOf(texts), context.suite, context.caseId, context.trial)
                : null;
        Optional<ReplyCache.Vectors> cached = key == null ? Optional.empty() : usingCache(replies -> replies.get(key));
        // A text can be partly recovered from its vector.
        boolean secret = key != null
                && (context.holdsSecret.test(Value.from(texts)) || redactor.findsSecretIn(Value.from(texts)));
        if (cached.isEmpty()) {
            Embedder embedder = embedders.computeIfAbsent(model, unused -> new Embedder(model, concurrency, pacing));
            return new Embedded(embedder.embed(texts, context, charge), secret ? null : key);
        } else if (key != null && secret) {
            var unused = usingCache(replies -> replies.remove(key));
        }
        charge.accept(model.pricing().of(cached.get().usage()));
        return new Embedded(cached.get(), null);
    }

    /** Caches vectors that were usable, unless the server put a secret in the model's name. */
    public void cache(Embedded embedded) throws Failure {
        ReplyCache.VectorKey key = embedded.key;
        if (key != null && !redactor.findsSecretIn(Value.from(embedded.vectors.revision()))) {
            var unused = usingCache(replies -> replies.put(key, embedded.vectors));
        }
    }

    static String revision(@Nullable String stated) {
        return Words.shorten(requireNonNullElse(stated, ModelDetails.UNKNOWN_REVISION), MAX_REVISION_LENGTH);
    }

    private ReplyCache.Entry ask(LoadedModel model, Model.Request request, CallContext context, RequestTimer timer)
            throws Failure, InterruptedException {
        ModelConnection connection =
                connections.computeIfAbsent(model, unused -> new ModelConnection(model, concurrency, pacing));
        try {
            return connection.call(timer, () -> askOnce(model.model(), request, timer));
        } catch (Failure failure) {
            connection.recordFailure(failure, context);
            throw failure;
        }
    }

    /** An adapter that cannot carry a part of a request would drop it, and the reply would be to another question. */
    private static void requireFeatures(Model model, Model.Request request) throws Failure {
        Set<Model.Feature> features = model.features();
        for (Model.Feature needed : request.needs()) {
            if (!features.contains(needed)) {
                throw Failure.fatal(
                        "the model's adapter does not declare the feature " + needed + ", which this eval needs");
            }
        }
    }

    private static ReplyCache.Entry askOnce(Model model, Model.Request request, RequestTimer timer)
            throws Failure, InterruptedException {
        long start = System.nanoTime();
        try {
            Model.Reply reply = requireNonNull(model.complete(request), "the model returned null");
            return new ReplyCache.Entry(reply, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
        } catch (Failure failure) {
            timer.replyFailedAfter(failure.toolCalls());
            throw failure.withToolCalls(List.of());
        }
    }

    private <T> T usingCache(Function<ReplyCache, T> action) throws Failure {
        try {
            return action.apply(cache.orElseThrow());
        } catch (UncheckedIOException | InvalidInputException e) {
            throw Failure.fatal("the cache failed: " + e.getMessage());
        }
    }
}
