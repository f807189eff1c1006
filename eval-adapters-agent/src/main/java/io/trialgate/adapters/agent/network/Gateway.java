package io.trialgate.adapters.agent.network;

import com.google.common.io.Resources;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.trialgate.adapters.agent.TurnRequest;
import io.trialgate.adapters.agent.fixture.TempFolders;
import io.trialgate.adapters.agent.mcp.ToolServer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.TextFiles;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The only way out of one sandbox's network: a Unix socket behind which Trialgate connects to allowed hosts, and reports
 * all others. A host is compared as text, so a refused name is never looked up. Thread-safe.
 */
public final class Gateway implements Network {
    /** The names of files in the {@link #folder}. */
    public static final String HOSTS = "hosts";

    public static final String RESOLVER = "resolv.conf";

    /** Where the command of {@link #afterRelay} can read the {@link SocketFilter}. */
    public static final String FILTER_DESCRIPTOR = "9";

    private static final String FILTER = "filter";

    /** A shell script that starts the relay with the Java {@code $0} from the folder {@code $1}, and then runs its other arguments. */
    private static final String START = """
            relay_said=$(unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
              "$0" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Xmx64m -cp "$1" %s "$1" </dev/null 2>&1 &)
            case $relay_said in *%s) ;; *) echo "bwrap: the network's relay did not start: $relay_said" >&2; exit 1 ;; esac
            exec %s<"$1/%s"
            shift
            exec "$@"
            """.formatted(Relay.class.getName(), Relay.READY, FILTER_DESCRIPTOR, FILTER);

    private static final int MAX_CONNECTIONS = 512;
    private static final int MAX_UNREPORTED = 100;

    private final Routes routes;
    private final TempFolders tempFolders = new TempFolders(Path.of(System.getProperty("java.io.tmpdir")));
    private final Semaphore slots = new Semaphore(MAX_CONNECTIONS);

    /** An interrupt closes whichever channel a thread is using. */
    private final ExecutorService threads = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setNameFormat("trialgate-network")
            .setDaemon(true)
            .build());

    private final Path folder;

    /** What was refused between attempts, for the next one. */
    private final Set<String> unreported = new LinkedHashSet<>();

    private @Nullable Attempt attempt;
    private @Nullable Host tools;

    public Gateway(Routes routes) throws Failure {
        this.routes = routes;
        byte[] filter = SocketFilter.forThisMachine();
        try {
            folder = tempFolders.newFolder();
            Files.write(folder.resolve(FILTER), filter);
            Files.writeString(folder.resolve(HOSTS), routes.hostsFile());
            Files.writeString(folder.resolve(RESOLVER), "nameserver " + Host.LOOPBACK + "\nsearch .\n");
            Files.write(folder.resolve(Relay.LISTENERS), routes.listeners());
            Path relay = folder.resolve(Relay.class.getName().replace('.', '/') + ".class");
            Files.createDirectories(relay.getParent());
            Files.write(relay, Resources.toByteArray(Resources.getResource(Relay.class, "Relay.class")));
            listen();
        } catch (IOException e) {
            close();
            throw Failure.environment(
                    "the sandbox's network could not be set up in Java's temporary folder: " + TextFiles.cause(e));
        }
    }

    /** Holds the relay and its socket, and the files that the sandbox is made with. */
    public Path folder() {
        return folder;
    }

    /** A command line that starts the relay, waits until it listens, and then becomes {@code command}. */
    public List<String> afterRelay(List<String> command) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return Stream.concat(Stream.of("/bin/sh", "-c", START, java, folder.toString()), command.stream())
                .toList();
    }

    @Override
    public synchronized TurnRequest admit(TurnRequest request, Attempt current) {
        attempt = current;
        unreported.forEach(current::reportRefusedHost);
        unreported.clear();
        Value url = request.access().get(ToolServer.TOOLS_URL);
        if (url.isMissing()) {
            return request;
        }
        URI outside = URI.create(url.text());
        tools = new Host(outside.getHost(), outside.getPort());
        return request.withAccess(request.access().toBuilder()
                .put(ToolServer.TOOLS_URL, "http://" + routes.tools() + outside.getRawPath())
                .build());
    }

    @Override
    public synchronized void dismiss() {
        attempt = null;
        tools = null;
    }

    @Override
    public void close() {
        threads.shutdownNow();
        tempFolders.close();
    }

    /** The way to {@code HOST:PORT}; empty if there is none. */
    synchronized Optional<Upstream> route(String destination, String scheme) {
        Host asked;
        try {
            asked = Host.parse(destination);
        } catch (IllegalArgumentException e) {
            report(destination);
            return Optional.empty();
        }
        if (asked.canonical().equals(routes.tools())) {
            return Optional.ofNullable(tools).map(Upstream::direct);
        }
        Optional<Host> allowed = routes.find(asked);
        if (allowed.isEmpty()) {
            report(asked.toString());
        }
        return allowed.map(host -> Upstream.to(host, scheme));
    }

    synchronized void lookedUp(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        if (!routes.knows(lower)) {
            report(lower);
        }
    }

    private void report(String host) {
        String shown = Words.shorten(host.replaceAll("[^!-~]", "?"), 260);
        if (attempt != null) {
            attempt.reportRefusedHost(shown);
        } else if (unreported.size() < MAX_UNREPORTED) {
            unreported.add(shown);
        }
    }

    private void listen() throws IOException {
        ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        try {
            server.bind(UnixDomainSocketAddress.of(folder.resolve(Relay.SOCKET)), MAX_CONNECTIONS);
        } catch (IOException e) {
            server.close();
            throw e;
        }
        threads.execute(() -> accept(server));
    }

    private void accept(ServerSocketChannel server) {
        try (server) {
            while (true) {
                slots.acquire();
                serve(server.accept());
            }
        } catch (IOException | InterruptedException closed) {
            // The program reaches nothing from now on.
        }
    }

    private void serve(SocketChannel client) throws IOException {
        try {
            threads.execute(() -> {
                try {
                    new GatewayConnection(this, client).run();
                } finally {
                    slots.release();
                }
            });
        } catch (RejectedExecutionException closed) {
            client.close();
        }
    }
}
