package io.trialgate.support.failure;

import static io.trialgate.support.failure.HttpExceptions.Server.CLOUD;
import static io.trialgate.support.failure.HttpExceptions.Server.MODEL;
import static io.trialgate.support.failure.HttpExceptions.Server.UNKNOWN;

import com.google.common.base.Splitter;
import io.trialgate.ports.ExceptionClassifier.HttpError;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the server's reply out of the exceptions of well-known clients, by reflection, so that none is a dependency. An
 * exception that a server throws to set its own status, such as Spring's {@code ResponseStatusException}, is not among them.
 */
final class HttpExceptions {
    private static final List<String> HEADERS = List.of("retry-after", "retry-after-ms", "x-should-retry");

    /** The HTTP status of each gRPC code, by its number. */
    private static final List<Integer> GRPC_STATUSES =
            List.of(200, 499, 500, 400, 504, 404, 409, 403, 429, 400, 409, 400, 501, 500, 503, 500, 401);

    /** A subclass comes before its superclass. */
    private static final List<Client> CLIENTS = List.of(
            new Client("com.openai.errors.OpenAIServiceException", MODEL, "statusCode", "body", "headers.values"),
            new Client("com.anthropic.errors.AnthropicServiceException", MODEL, "statusCode", "body", "headers.values"),
            new Client("com.google.genai.errors.ApiException", MODEL, "code", "", ""),
            aws("software.amazon.awssdk.services.bedrockruntime.model.BedrockRuntimeException", MODEL),
            aws("software.amazon.awssdk.awscore.exception.AwsServiceException", CLOUD),
            new Client(
                    "com.azure.core.exception.HttpResponseException",
                    CLOUD,
                    "getResponse.getStatusCode",
                    "",
                    "getResponse.getHeaderValue"),
            new Client("com.google.api.gax.rpc.ApiException", CLOUD, "getStatusCode.getCode.getHttpStatusCode", "", ""),
            new Client(
                    "com.google.api.client.http.HttpResponseException",
                    CLOUD,
                    "getStatusCode",
                    "getContent",
                    "getHeaders.getFirstHeaderStringValue"),
            new Client(
                    "org.springframework.web.client.RestClientResponseException",
                    UNKNOWN,
                    "getStatusCode.value",
                    "getResponseBodyAsString",
                    "getResponseHeaders.getFirst"),
            new Client(
                    "org.springframework.web.reactive.function.client.WebClientResponseException",
                    UNKNOWN,
                    "getStatusCode.value",
                    "getResponseBodyAsString",
                    "getHeaders.getFirst"),
            new Client("feign.FeignException", UNKNOWN, "status", "contentUTF8", "responseHeaders.get"),
            new Client("retrofit2.HttpException", UNKNOWN, "code", "", "response.headers.get"),
            new Client("io.grpc.StatusRuntimeException", UNKNOWN, "getStatus.getCode.value", "", ""),
            new Client("io.grpc.StatusException", UNKNOWN, "getStatus.getCode.value", "", ""));

    /** What a client's kind tells of the server that replied. */
    enum Server {
        /** A model's provider. */
        MODEL,
        /** A vendor's service, such as a database or a search index. */
        CLOUD,
        /** Any server, the application's own included. */
        UNKNOWN
    }

    record Reply(Server server, HttpError error) {}

    /**
     * An exception's class, and the getters that lead to each part of the reply.
     *
     * @param body empty if the exception's message is all there is
     * @param header its last getter takes the header's name; empty if there are none
     */
    private record Client(String exception, Server server, String status, String body, String header) {}

    private HttpExceptions() {}

    private static Client aws(String exception, Server server) {
        return new Client(exception, server, "statusCode", "", "awsErrorDetails.sdkHttpResponse.firstMatchingHeader");
    }

    static Optional<Reply> read(Throwable thrown) {
        return CLIENTS.stream()
                .flatMap(client -> typesOf(thrown)
                        .filter(type -> type.getName().equals(client.exception))
                        .flatMap(type -> read(thrown, type, client).stream()))
                .findFirst();
    }

    /** An exception's class and its superclasses. */
    static Stream<Class<?>> typesOf(Throwable thrown) {
        return Stream.<Class<?>>iterate(thrown.getClass(), type -> type != null, Class::getSuperclass);
    }

    private static Optional<Reply> read(Throwable thrown, Class<?> type, Client client) {
        if (!(get(thrown, type, client.status) instanceof Integer code)) {
            return Optional.empty();
        }
        int status = client.exception.startsWith("io.grpc.") ? GRPC_STATUSES.get(code) : code;
        // Some of AWS's services throttle with a 400.
        boolean throttled = Boolean.TRUE.equals(get(thrown, type, "isThrottlingException"));
        Map<String, String> headers = new HashMap<>();
        for (String name : HEADERS) {
            text(get(thrown, type, client.header, name)).ifPresent(value -> headers.put(name, value));
        }
        String body = text(get(thrown, type, client.body))
                .filter(given -> !given.isBlank())
                .orElseGet(() -> CauseChain.messageOf(thrown));
        return Optional.of(new Reply(client.server, new HttpError(throttled ? 429 : status, body, headers)));
    }

    private static Optional<String> text(@Nullable Object value) {
        if (value instanceof Collection<?> values) {
            return values.stream().findFirst().map(Object::toString);
        }
        return (value instanceof Optional<?> optional ? optional : Optional.ofNullable(value)).map(Object::toString);
    }

    /** Null if a getter is missing, throws or returns null. Each is looked up in the declared type, which is public. */
    private static @Nullable Object get(Object start, Class<?> startType, String getters, Object... lastArguments) {
        Object value = start;
        Class<?> type = startType;
        List<String> names = Splitter.on('.').splitToList(getters);
        try {
            for (int i = 0; i < names.size() && value != null; i++) {
                Object[] arguments = i == names.size() - 1 ? lastArguments : new Object[0];
                Method getter = find(type, names.get(i), arguments.length);
                value = getter.invoke(value, arguments);
                type = getter.getReturnType();
            }
            return value;
        } catch (ReflectiveOperationException | LinkageError e) {
            return null;
        }
    }

    private static Method find(Class<?> type, String name, int arguments) throws NoSuchMethodException {
        return Arrays.stream(type.getMethods())
                .filter(method -> method.getName().equals(name) && method.getParameterCount() == arguments)
                .filter(method -> arguments == 0 || method.getParameterTypes()[0].isAssignableFrom(String.class))
                .findFirst()
                .orElseThrow(() -> new NoSuchMethodException(name));
    }
}
