package io.trialgate.support.failure;

import com.google.common.collect.Lists;
import io.trialgate.ports.ExceptionClassifier;
import io.trialgate.ports.Failure;
import io.trialgate.support.failure.HttpExceptions.Reply;
import io.trialgate.support.failure.HttpExceptions.Server;
import io.trialgate.support.provider.ProviderError;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The one place that says whose fault an exception is. The first of these that its cause chain holds decides: a
 * {@link Failure}, an HTTP status, an exception that an {@link ExceptionClassifier} knows, a network exception.
 */
public final class Failures {
    /** Statuses that no request can be blamed for, whichever server sent them. */
    private static final Set<Integer> OUTAGES = Set.of(401, 407, 408, 429, 502, 503, 504, 529);

    private Failures() {}

    /** For what a chat model or an embedding model threw. An unknown exception is a bug of its adapter, not the model's. */
    public static Failure ofModel(Throwable thrown) {
        CauseChain chain = CauseChain.of(thrown);
        return stated(chain)
                .or(() -> recognised(chain, reply -> true))
                .orElseGet(() -> Failure.environment("the model's adapter threw " + chain.describe())
                        .withoutRetry()
                        .withCause(thrown));
    }

    /**
     * For what an application threw, as a target or a tool. It is empty unless the application stated a failure or met an
     * outage: anything else is its own doing.
     */
    public static Optional<Failure> ofApplication(Throwable thrown) {
        CauseChain chain = CauseChain.of(thrown);
        return stated(chain)
                .or(() -> recognised(chain, Failures::mayBeOutage)
                        .filter(failure -> failure.kind().isOutage())
                        .map(Failures::mayHaveActed));
    }

    /**
     * The outage, if any, behind what an application's own model threw. More can be told than from the application's exception: a 500,
     * or a reply that cannot be parsed, is the provider's.
     */
    public static Optional<Failure> outageOfModel(Throwable thrown) {
        CauseChain chain = CauseChain.of(thrown);
        Optional<Failure> known = ofApplication(thrown);
        if (known.isPresent()) {
            return known.filter(failure -> failure.kind().isOutage());
        } else if (chain.links().stream()
                .anyMatch(link -> link.getClass().getName().contains(".jackson."))) {
            return Optional.of(Failure.environment("the model's reply cannot be read: " + chain.describe())
                    .withoutRetry()
                    .withCause(thrown));
        }
        return Optional.of(ofModel(thrown)).filter(Failure::isRetryable);
    }

    /** The outermost {@link Failure} in the chain. */
    public static Optional<Failure> stated(CauseChain chain) {
        return chain.links().stream()
                .filter(Failure.class::isInstance)
                .map(Failure.class::cast)
                .findFirst();
    }

    private static Optional<Failure> recognised(CauseChain chain, Predicate<Reply> mayBeOutage) {
        List<Throwable> links = chain.links();
        String said = chain.describe();
        ExceptionClassifier classifiers = new InstalledClassifiers();
        // The innermost reply is the server's own; a wrapper may keep only its status.
        return first(Lists.reverse(links), link -> replyOf(link, classifiers))
                .map(reply -> mayBeOutage.test(reply)
                        ? ProviderError.of(reply.error()).failure(said)
                        : Failure.target(said))
                .or(() -> first(links, link -> classifiers.classify(link)).map(failure -> failure.withMessage(said)))
                .or(() -> NetworkExceptions.classify(links, said))
                .map(failure -> failure.withCause(links.get(0)));
    }

    private static Optional<Reply> replyOf(Throwable thrown, ExceptionClassifier classifiers) {
        return classifiers
                .httpError(thrown)
                .map(error -> new Reply(Server.MODEL, error))
                .or(() -> HttpExceptions.read(thrown))
                .filter(reply -> reply.error().status() >= 300 && reply.error().status() < 600);
    }

    /**
     * An application writes its own requests, so one that is refused is its own fault. So is a 500 of what may be its own
     * server, unless the body is in a provider's form. Only in that form is an "unknown model" taken for a language model.
     */
    private static boolean mayBeOutage(Reply reply) {
        int status = reply.error().status();
        ProviderError error = ProviderError.of(reply.error());
        return OUTAGES.contains(status)
                || switch (reply.server()) {
                    case MODEL -> error.isAboutAccount() || (status != 400 && status != 413 && status != 422);
                    case CLOUD -> error.isAboutAccount() || status >= 500 || status == 403;
                    case UNKNOWN -> error.hasProviderForm() && (error.isAboutAccount() || status >= 500);
                };
    }

    /** One request never arrived, but the application may have acted before it, so a retry is not known to be safe. */
    private static Failure mayHaveActed(Failure failure) {
        return failure.kind() == Failure.Kind.UNREACHABLE && failure.getCause() != null
                ? Failure.environment(failure.getMessage()).withCause(failure.getCause())
                : failure;
    }

    private static <T> Optional<T> first(List<Throwable> links, Function<Throwable, Optional<T>> reader) {
        return links.stream().flatMap(link -> reader.apply(link).stream()).findFirst();
    }
}
