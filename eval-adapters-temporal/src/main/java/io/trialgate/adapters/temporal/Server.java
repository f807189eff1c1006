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
final class Server implements AutoCloseable {
    private static final Duration LONGEST_CALL = Duration.ofSeconds(10);
    private static final Duration LONGEST_OUTAGE = Duration.ofMinutes(1);
    private static final Set<Status.Code> PASSING =
            Set.of(Status.Code.UNAVAILABLE, Status.Code.DEADLINE_EXCEEDED, Status.Code.RESOURCE_EXHAUSTED);

    /** Held here, since a logger that nothing refers to forgets its level. */
    private static final Logger GRPC_LOG = Logger.getLogger("io.grpc");

    private final Address address;
    private final Optional<String> key;
    private final WorkflowServiceStubs stubs;

    Server(Address address, EnvironmentVariables variables) {
        if (GRPC_LOG.getLevel() == null) {
            // It would print a stack trace for each failure that is also thrown.
            GRPC_LOG.setLevel(Level.OFF);
        }
        this.address = address;
        this.key = variables.secret(Security.API_KEY).map(String::strip);
        this.stubs = WorkflowServiceStubs.newServiceStubs(
                Security.connection(address, variables).build());
    }

    WorkflowServiceStubs stubs() {
        return stubs;
    }

    /** Makes a call that is safe to repeat, through a short outage. Empty if the answer is the {@code harmless} one. */
    <T> Optional<T> ask(Function<WorkflowServiceBlockingStub, T> call, Status.Code harmless) {
        return ask(call, harmless, LONGEST_OUTAGE);
    }

    <T> Optional<T> askOnce(Function<WorkflowServiceBlockingStub, T> call, Status.Code harmless) {
        return ask(call, harmless, Duration.ZERO);
    }

    private <T> Optional<T> ask(
            Function<WorkflowServiceBlockingStub, T> call, Status.Code harmless, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        while (true) {
            try {
                return Optional.of(call.apply(stub()));
            } catch (StatusRuntimeException e) {
                Status.Code code = e.getStatus().getCode();
                if (code == harmless) {
                    return Optional.empty();
                } else if (!PASSING.contains(code) || System.nanoTime() - deadline >= 0) {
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
                .withDeadlineAfter(LONGEST_CALL.toSeconds(), TimeUnit.SECONDS);
    }

    UncheckedIOException failure(StatusRuntimeException refusal) {
        String cause = String.valueOf(Throwables.getRootCause(refusal).getMessage());
        String said = key.map(secret -> cause.replace(secret, "[" + Security.API_KEY + "]"))
                .orElse(cause);
        String message = switch (refusal.getStatus().getCode()) {
            case UNAUTHENTICATED, PERMISSION_DENIED ->
                this + " refused access (" + said + "); check " + Security.API_KEY + " and the namespace";
            default -> "cannot reach " + this + " (" + said + "); check that it is running, and whether it expects TLS";
        };
        return new UncheckedIOException(message, new IOException(said));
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
