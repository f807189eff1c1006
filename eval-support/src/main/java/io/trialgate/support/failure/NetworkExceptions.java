package io.trialgate.support.failure;

import io.trialgate.ports.Failure;
import io.trialgate.support.http.HttpEndpoint;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javax.net.ssl.SSLException;

/** Knows the exceptions that mean that a server could not be reached, or did not finish its reply. */
final class NetworkExceptions {
    /** The first rule that any exception of the chain meets decides. */
    private static final List<Rule> RULES = List.of(
            // Clients wrap these as they wrap a broken connection, but they are the application's own mistakes.
            new Rule(
                    Failure::target,
                    "java.net.BindException",
                    "java.net.MalformedURLException",
                    "java.io.FileNotFoundException",
                    "java.nio.file.FileSystemException"),
            new Rule(
                    Failure::unreachable,
                    "java.net.ConnectException",
                    "java.net.NoRouteToHostException",
                    "java.net.UnknownHostException",
                    "java.net.http.HttpConnectTimeoutException",
                    "java.nio.channels.UnresolvedAddressException"),
            new Rule(
                    Failure::timeout,
                    "java.net.SocketTimeoutException",
                    "java.net.http.HttpTimeoutException",
                    "io.netty.handler.timeout.TimeoutException",
                    "software.amazon.awssdk.core.exception.ApiCallTimeoutException",
                    "software.amazon.awssdk.core.exception.ApiCallAttemptTimeoutException"),
            new Rule(
                    Failure::environment,
                    "java.net.SocketException",
                    "javax.net.ssl.SSLException",
                    "com.openai.errors.OpenAIIoException",
                    "com.anthropic.errors.AnthropicIoException",
                    "com.google.genai.errors.GenAiIOException",
                    "org.springframework.web.client.ResourceAccessException",
                    "feign.RetryableException",
                    "reactor.netty.http.client.PrematureCloseException",
                    "org.apache.hc.core5.http.NoHttpResponseException",
                    "org.apache.hc.core5.http.ConnectionClosedException",
                    "org.apache.http.NoHttpResponseException",
                    "org.apache.http.ConnectionClosedException"));

    /** These clients report a broken connection as a plain {@link IOException}. */
    private static final List<String> CLIENT_PACKAGES =
            List.of("jdk.internal.net.http.", "okhttp3.internal.http", "sun.nio.ch.Socket");

    private record Rule(Function<String, Failure> failure, Set<String> exceptions) {
        Rule(Function<String, Failure> failure, String... exceptions) {
            this(failure, Set.of(exceptions));
        }

        boolean covers(Throwable thrown) {
            return HttpExceptions.typesOf(thrown).anyMatch(type -> exceptions.contains(type.getName()));
        }
    }

    private NetworkExceptions() {}

    static Optional<Failure> classify(List<Throwable> chain, String said) {
        if (chain.stream().anyMatch(SSLException.class::isInstance)
                && chain.stream().anyMatch(HttpEndpoint::isAboutCertificate)) {
            return Optional.of(Failure.fatal(said + "; the server's certificate is not trusted"));
        }
        return RULES.stream()
                .filter(rule -> chain.stream().anyMatch(rule::covers))
                .findFirst()
                .map(rule -> rule.failure.apply(said))
                .or(() -> Optional.of(Failure.environment(said))
                        .filter(unused -> chain.stream().anyMatch(NetworkExceptions::isBrokenConnection)));
    }

    private static boolean isBrokenConnection(Throwable thrown) {
        return thrown instanceof IOException
                && Arrays.stream(thrown.getStackTrace())
                        .limit(1)
                        .anyMatch(frame -> CLIENT_PACKAGES.stream().anyMatch(frame.getClassName()::startsWith));
    }
}
