package io.trialgate.langchain4j.internal;

import com.google.common.base.Throwables;
import dev.langchain4j.exception.HttpException;
import io.trialgate.ports.ExceptionClassifier;
import io.trialgate.ports.Failure;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Says what LangChain4j's exceptions mean. It knows them by name, so it also loads where LangChain4j is absent. */
public final class LangChain4jExceptions implements ExceptionClassifier {
    private static final String PACKAGE = "dev.langchain4j.exception";

    /** The HTTP status that each exception stands for, where a provider's client does not keep the reply. */
    private static final Map<String, Integer> STATUSES = Map.of(
            "AuthenticationException", 401,
            "ModelNotFoundException", 404,
            "RateLimitException", 429,
            "InternalServerException", 500,
            "InvalidRequestException", 400);

    @Override
    public Optional<HttpError> httpError(Throwable exception) {
        if (!exception.getClass().getName().startsWith("dev.langchain4j.")) {
            return Optional.empty();
        }
        String body = String.valueOf(exception.getMessage());
        return Throwables.getCausalChain(exception).stream()
                .filter(HttpException.class::isInstance)
                .map(reply -> new HttpError(((HttpException) reply).statusCode(), String.valueOf(reply.getMessage())))
                .findFirst()
                .or(() ->
                        Optional.ofNullable(STATUSES.get(name(exception))).map(status -> new HttpError(status, body)));
    }

    @Override
    public Optional<Failure> classify(Throwable exception) {
        return Optional.ofNullable(
                switch (name(exception)) {
                    case "TimeoutException" -> Failure.timeout("");
                    case "UnresolvedModelServerException" -> Failure.unreachable("");
                    case "RetriableException" -> Failure.environment("");
                    case "ContentFilteredException" -> Failure.target("");
                    default -> null;
                });
    }

    /** The simple name of its nearest class among LangChain4j's exceptions; empty if it has none. */
    private static String name(Throwable exception) {
        return Stream.<Class<?>>iterate(exception.getClass(), Objects::nonNull, Class::getSuperclass)
                .filter(type -> type.getPackageName().equals(PACKAGE))
                .map(Class::getSimpleName)
                .findFirst()
                .orElse("");
    }
}
