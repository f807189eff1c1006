package io.trialgate.adapters.temporal;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.MetadataUtils;
import io.temporal.api.workflowservice.v1.WorkflowServiceGrpc.WorkflowServiceBlockingStub;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.trialgate.ports.EnvironmentVariables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The connection to Temporal, and its failures in words that name the server and hold no key. */
final class TemporalConnection implements AutoCloseable {
    private static final Duration MAX_CALL_LENGTH = Duration.ofSeconds(10);
    private static final Duration MAX_OUTAGE = Duration.ofMinutes(1);
    private static final Set<Status.Code> TRANSIENT =
            Set.of(Status.Code.UNAVAILABLE, Status.Code.DEADLINE_EXCEEDED, Status.Code.RESOURCE_EXHAUSTED);

    /** Held here, since a logger that nothing refers to forgets its level. */
    private static final Logger GRPC_LOG = Logger.getLogger("io.grpc");

    private final Address address;
    private final Optional<String> key;
    private final WorkflowServiceStubs stubs;

    TemporalConnection(Address address, EnvironmentVariables variables) {
        if (GRPC_LOG.getLevel() == null) {
            // It would print a stack trace for each failure that is also thrown.
            GRPC_LOG.setLevel(Level.OFF);
        }
        this.address = address;
        this.key = variables.secret(ConnectionSecurity.API_KEY).map(String::strip);
        this.stubs = WorkflowServiceStubs.newServiceStubs(
                ConnectionSecurity.connection(address, variables).build());
    }

    WorkflowServiceStubs stubs() {
        return stubs;
    }

    /**
     * Makes an idempotent call, and retries it through a short outage. Empty if it fails with the {@code expected}
     * status.
     */
    <T> Optional<T> call(Function<WorkflowServiceBlockingStub, T> call, Status.Code expected) {
        return call(call, expected, MAX_OUTAGE);
    }

    <T> Optional<T> callOnce(Function<WorkflowServiceBlockingStub, T> call, Status.Code expected) {
        return call(call, expected, Duration.ZERO);
    }

    private <T> Optional<T> call(
            Function<WorkflowServiceBlockingStub, T> call, Status.Code expected, Duration timeout) {
        long deadline = System.nanoTime() + timeout.toNanos();
        while (true) {
            try {
                return Optional.of(call.apply(stub()));
            } catch (StatusRuntimeException e) {
                Status.Code code = e.getStatus().getCode();
                if (code == expected) {
                    return Optional.empty();
                } else if (!TRANSIENT.contains(code) || System.nanoTime() - deadline >= 0) {
                    throw failure(e);
                }
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(500));
            }
        }
    }

    /** Temporal Cloud routes a call by its namespace header, which the SDK adds to a worker's calls but not to these. */
    private WorkflowServiceBlockingStub stub() {
        Metadata headers = new Metadata();
        headers.put(Metadata.Key.of("temporal-namespace", Metadata.ASCII_STRING_MARSHALLER), address.namespace());
        return stubs.blockingStub()
                .withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers))
                .withDeadlineAfter(MAX_CALL_LENGTH.toSeconds(), TimeUnit.SECONDS);
    }

    UncheckedIOException failure(StatusRuntimeException refusal) {
        String cause = String.valueOf(Throwables.getRootCause(refusal).getMessage());
        String detail = key.map(secret -> cause.replace(secret, "[" + ConnectionSecurity.API_KEY + "]"))
                .orElse(cause);
        String message = switch (refusal.getStatus().getCode()) {
            case UNAUTHENTICATED, PERMISSION_DENIED ->
                this + " refused access (" + detail + "); check " + ConnectionSecurity.API_KEY + " and the namespace";
            default ->
                "cannot reach " + this + " (" + detail + "); check that it is running, and whether it expects TLS";
        };
        return new UncheckedIOException(message, new IOException(detail));
    }

    @Override
    public void close() {
        stubs.shutdownNow();
    }

    @Override
    public String toString() {
        return "Temporal at " + address.server();
    }
}
