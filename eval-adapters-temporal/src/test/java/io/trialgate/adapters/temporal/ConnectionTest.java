package io.trialgate.adapters.temporal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import io.grpc.InsecureServerCredentials;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerCredentials;
import io.grpc.ServerInterceptor;
import io.grpc.TlsServerCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import io.temporal.api.workflowservice.v1.DescribeNamespaceRequest;
import io.temporal.api.workflowservice.v1.DescribeNamespaceResponse;
import io.temporal.api.workflowservice.v1.GetSystemInfoRequest;
import io.temporal.api.workflowservice.v1.GetSystemInfoResponse;
import io.temporal.api.workflowservice.v1.WorkflowServiceGrpc;
import io.trialgate.ports.EnvironmentVariables;
import io.trialgate.ports.TrialExecutor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import javax.net.ssl.KeyManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Addresses, TLS and keys, against a stand-in on loopback. */
class ConnectionTest {
    private static final String KEY = "made-up-key";
    private static final String PASSWORD = "made-up";

    @TempDir
    static Path folder;

    private static ServerCredentials tls;
    private static String authority;

    private final List<String> heard = new CopyOnWriteArrayList<>();
    private final Map<String, Iterable<String>> namespaces = new ConcurrentHashMap<>();
    private final CountDownLatch polled = new CountDownLatch(1);
    private io.grpc.Server standIn;

    @BeforeAll
    static void makeACertificate() throws Exception {
        Path file = folder.resolve("keys.p12");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(List.of(
                "-genkeypair", "-alias", "a", "-keyalg", "EC", "-dname", "CN=test", "-ext", "san=ip:127.0.0.1"));
        command.addAll(List.of("-storepass", PASSWORD, "-keystore", file.toString()));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        KeyManagerFactory managers = KeyManagerFactory.getInstance("PKIX");
        managers.init(keys, PASSWORD.toCharArray());
        tls = TlsServerCredentials.newBuilder()
                .keyManager(managers.getKeyManagers())
                .build();
        authority = Files.writeString(
                        folder.resolve("ca.pem"),
                        "-----BEGIN CERTIFICATE-----\n"
                                + Base64.getMimeEncoder()
                                        .encodeToString(keys.getCertificate("a").getEncoded())
                                + "\n-----END CERTIFICATE-----\n")
                .toString();
    }

    @AfterEach
    void stop() {
        if (standIn != null) {
            standIn.shutdownNow();
        }
    }

    @Test
    void aKeyGoesOverTlsAndIsNeverShown() throws IOException {
        Address address = listen(tls);
        reach(address, Map.of("TEMPORAL_API_KEY", KEY, "TEMPORAL_TLS_SERVER_CA_CERT_PATH", authority));
        assertThat(heard).containsOnly("Bearer " + KEY);
        assertThatThrownBy(() -> reach(
                        address,
                        Map.of("TEMPORAL_API_KEY", "stale-key", "TEMPORAL_TLS_SERVER_CA_CERT_PATH", authority)))
                .hasMessageContainingAll(address.server(), "refused access")
                .hasMessageNotContaining("stale-key");
    }

    @Test
    void aServerThatIsNotTrustedGetsNoKey() throws IOException {
        Address address = listen(tls);
        assertThatThrownBy(() -> reach(address, Map.of("TEMPORAL_API_KEY", KEY)))
                .hasMessageContaining("cannot reach");
        assertThat(heard).isEmpty();
    }

    @Test
    void aKeyGoesInTheClearOnlyWhenAskedAndOnlyToLoopback() throws IOException {
        Address address = listen(InsecureServerCredentials.create());
        assertThatThrownBy(() -> reach(address, Map.of("TEMPORAL_API_KEY", KEY)))
                .hasMessageContaining("TLS");
        assertThat(heard).isEmpty();
        Map<String, String> clear = Map.of("TEMPORAL_API_KEY", KEY, "TEMPORAL_TLS", "false");
        reach(address, clear);
        assertThat(heard).isNotEmpty();
        // This only builds options, and so connects to nothing.
        assertThatThrownBy(() -> ConnectionSecurity.connection(
                        Address.parse("temporal://temporal.invalid/a"), new EnvironmentVariables(clear)))
                .hasMessageContaining("in the clear");
    }

    @Test
    @Timeout(60)
    void callsNameTheirNamespaceOnce() throws Exception {
        Address address = listen(InsecureServerCredentials.create());
        EnvironmentVariables variables =
                new EnvironmentVariables(Map.of("TEMPORAL_API_KEY", KEY, "TEMPORAL_TLS", "false"));
        TrialExecutor.Job job = new TrialExecutor.Job("run", 1, "queue", 1, null);
        try (TrialExecutor executor = TemporalExecutor.at(address, variables)) {
            executor.requireReachable();
            // The stand-in hears these, and then says that it has no such method.
            assertThatThrownBy(() -> executor.submit(job)).hasMessageContaining("unimplemented");
            assertThatThrownBy(() -> executor.await(job, Duration.ZERO)).hasMessageContaining("unimplemented");
            assertThatThrownBy(() -> executor.cancel(job)).hasMessageContaining("unimplemented");
            try (TrialExecutor.Serving unused = executor.serve("queue", 1, null)) {
                polled.await();
            }
        }
        namespaces.remove("GetSystemInfo");
        assertThat(namespaces)
                .containsKeys("DescribeNamespace", "StartWorkflowExecution", "TerminateWorkflowExecution")
                .allSatisfy((method, named) -> assertThat(named).as(method).containsExactly("default"));
    }

    @Test
    void aServerThatIsDownIsNamed() throws Exception {
        Address address = listen(tls);
        standIn.shutdownNow().awaitTermination();
        assertThatThrownBy(() -> reach(address, Map.of()))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageStartingWith("cannot reach Temporal at " + address.server());
    }

    @ParameterizedTest
    @ValueSource(strings = {"me:hush@localhost/a", "localhost/a?key=hush", "localhost", "localhost:70000/a", "/a"})
    void aWrongAddressIsRefusedUnquoted(String rest) {
        assertThatThrownBy(() -> Address.parse("temporal://" + rest))
                .hasMessageContaining("temporal://HOST[:PORT]/NAMESPACE")
                .hasMessageNotContaining("hush");
    }

    @Test
    void thePortHasADefault() {
        assertThat(Address.parse("temporal://[::1]/evals.prod")).isEqualTo(new Address("[::1]", 7233, "evals.prod"));
    }

    private static void reach(Address address, Map<String, String> variables) {
        try (TrialExecutor executor = TemporalExecutor.at(address, new EnvironmentVariables(variables))) {
            executor.requireReachable();
        }
    }

    private Address listen(ServerCredentials credentials) throws IOException {
        standIn = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), credentials)
                .addService(new WorkflowServiceGrpc.WorkflowServiceImplBase() {
                    @Override
                    public void getSystemInfo(
                            GetSystemInfoRequest request, StreamObserver<GetSystemInfoResponse> reply) {
                        reply.onNext(GetSystemInfoResponse.getDefaultInstance());
                        reply.onCompleted();
                    }

                    @Override
                    public void describeNamespace(
                            DescribeNamespaceRequest request, StreamObserver<DescribeNamespaceResponse> reply) {
                        reply.onNext(DescribeNamespaceResponse.getDefaultInstance());
                        reply.onCompleted();
                    }
                })
                .intercept(new Doorman())
                .build()
                .start();
        return new Address("127.0.0.1", standIn.getPort(), "default");
    }

    private final class Doorman implements ServerInterceptor {
        @Override
        public <Q, A> ServerCall.Listener<Q> interceptCall(
                ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
            String given =
                    String.valueOf(headers.get(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER)));
            heard.add(given);
            String method = call.getMethodDescriptor().getBareMethodName();
            Iterable<String> named =
                    headers.getAll(Metadata.Key.of("temporal-namespace", Metadata.ASCII_STRING_MARSHALLER));
            namespaces.put(method, named == null ? List.of() : ImmutableList.copyOf(named));
            if (method.equals("PollActivityTaskQueue")) {
                polled.countDown();
            }
            if (given.equals("Bearer " + KEY)) {
                return next.startCall(call, headers);
            }
            call.close(io.grpc.Status.UNAUTHENTICATED.withDescription("who is " + given), new Metadata());
            return new ServerCall.Listener<>() {};
        }
    }
}
