package io.trialgate.support.failure;

import static org.assertj.core.api.Assertions.assertThat;

import feign.FeignException;
import io.trialgate.ports.ExceptionClassifier;
import io.trialgate.ports.Failure;
import java.io.FileNotFoundException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SuppressWarnings("serial")
class FailuresTest {
    private static final class ProviderException extends RuntimeException {
        ProviderException(String message) {
            super(message);
        }
    }

    private static final class BusyException extends RuntimeException {}

    private static final class RetriesExhaustedException extends RuntimeException {}

    public static final class Framework implements ExceptionClassifier {
        @Override
        public Optional<HttpError> httpError(Throwable exception) {
            String message = String.valueOf(exception.getMessage());
            return exception instanceof ProviderException
                    ? Optional.of(new HttpError(Integer.parseInt(message.substring(0, 3)), message))
                    : Optional.empty();
        }

        @Override
        public Optional<Failure> classify(Throwable exception) {
            return exception instanceof BusyException ? Optional.of(Failure.throttled("")) : Optional.empty();
        }
    }

    private static String kindOf(Throwable thrown) {
        return Failures.ofApplication(new CompletionException(thrown))
                .map(failure -> failure.kind().name())
                .orElse("crash");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            429 | slow down                                             | THROTTLED   | THROTTLED   | THROTTLED
            429 | {"error":{"message":"x","code":"insufficient_quota"}} | FATAL       | FATAL       | FATAL
            401 | who are you                                           | FATAL       | FATAL       | FATAL
            503 | <html>                                                | ENVIRONMENT | ENVIRONMENT | ENVIRONMENT
            500 | {"status":500,"error":"Internal Server Error"}        | crash       | ENVIRONMENT | ENVIRONMENT
            500 | {"error":{"message":"x","type":"server_error"}}       | ENVIRONMENT | ENVIRONMENT | ENVIRONMENT
            404 | no such order                                         | crash       | FATAL       | FATAL
            400 | {"message":"Unknown model of bicycle"}                | crash       | FATAL       | FATAL
            404 | {"error":{"message":"unknown model","type":"x"}}      | FATAL       | FATAL       | FATAL
            402 | the card was declined                                 | crash       | FATAL       | FATAL
            400 | } messages must alternate {                           | crash       | crash       | ENVIRONMENT
            400 | The prompt is too long                                | crash       | crash       | TARGET
            """)
    void aStatusIsReadByWhoSentItAndWhoWroteTheRequest(
            int status, String body, String fromAnyServer, String fromProvider, Failure.Kind ofModel) {
        assertThat(kindOf(new FeignException(status, body))).isEqualTo(fromAnyServer);
        assertThat(kindOf(new ProviderException(status + " - " + body))).isEqualTo(fromProvider);
        assertThat(Failures.ofModel(new FeignException(status, body)).kind()).isEqualTo(ofModel);
    }

    @Test
    void theServersWaitIsKept() {
        assertThat(Failures.ofModel(new FeignException(429, "")).retryAfter()).isEqualTo(Duration.ofSeconds(7));
    }

    @Test
    void aFailureAnywhereInTheChainDecides() {
        Failure stated = Failure.target("ours").withCause(new ConnectException());
        assertThat(Failures.ofApplication(new FeignException(429, "").initCause(stated)))
                .containsSame(stated);
    }

    @Test
    void networkExceptionsAreOutagesAndOtherOnesAreNot() {
        assertThat(kindOf(new SocketTimeoutException())).isEqualTo("TIMEOUT");
        assertThat(kindOf(new SocketException("Connection reset"))).isEqualTo("ENVIRONMENT");
        assertThat(kindOf(new SSLException(new CertificateException()))).isEqualTo("FATAL");
        assertThat(kindOf(new UncheckedIOException(new FileNotFoundException())))
                .isEqualTo("crash");
        assertThat(kindOf(new SocketException().initCause(new FileNotFoundException())))
                .isEqualTo("crash");
        assertThat(kindOf(new BindException())).isEqualTo("crash");
        assertThat(kindOf(new TimeoutException())).isEqualTo("crash");
        assertThat(kindOf(new IllegalStateException("429 Too Many Requests"))).isEqualTo("crash");
    }

    @Test
    void onlyAModelIsKnownNotToHaveActedBeforeARefusedConnection() {
        assertThat(Failures.ofModel(new ConnectException()).kind()).isEqualTo(Failure.Kind.UNREACHABLE);
        assertThat(kindOf(new ConnectException())).isEqualTo("ENVIRONMENT");
    }

    @Test
    void aClassifierAddsExceptionsAndOneThatBreaksIsPassedOver() {
        assertThat(kindOf(new BusyException())).isEqualTo("THROTTLED");
        assertThat(Failures.ofModel(new BusyException()).getMessage()).contains("BusyException");
        assertThat(kindOf(new ProviderException("no status").initCause(new SocketTimeoutException())))
                .isEqualTo("TIMEOUT");
    }

    @Test
    void suppressedExceptionsCountOnlyAsTheLastTryOfARetry() {
        Throwable bug = new NullPointerException();
        bug.addSuppressed(new SocketException());
        assertThat(kindOf(bug)).isEqualTo("crash");

        Throwable retries = new RetriesExhaustedException();
        retries.addSuppressed(new FeignException(429, ""));
        assertThat(kindOf(retries)).isEqualTo("THROTTLED");
        retries.addSuppressed(bug);
        assertThat(kindOf(retries)).isEqualTo("crash");
    }

    @Test
    void aCycleEnds() {
        Exception first = new Exception("first");
        first.initCause(new Exception("second", first));
        assertThat(CauseChain.of(first).links()).hasSize(2);
        assertThat(CauseChain.of(first).describe())
                .startsWith("java.lang.Exception: first; caused by java.lang.Exception: second");
    }

    @Test
    void aLongChainKeepsItsRootAndLosesCredentials() {
        Throwable thrown = new IllegalStateException("bad key sk-" + "Zq7".repeat(12));
        for (int i = 0; i < 20; i++) {
            thrown = new RuntimeException(("layer " + i + " ").repeat(500), thrown);
        }
        assertThat(CauseChain.of(thrown).describe())
                .hasSizeLessThan(2000)
                .contains("caused by java.lang.IllegalStateException: bad key [masked api_key]");
    }
}
