package io.trialgate.adapters.agent.command;

import com.google.common.base.Splitter;
import io.trialgate.adapters.agent.network.Gateway;
import io.trialgate.adapters.agent.network.Host;
import io.trialgate.adapters.agent.network.Routes;
import io.trialgate.ports.Failure;
import io.trialgate.ports.TextFiles;
import io.trialgate.support.io.RealPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Starts a program in a {@link Sandbox} whose only way out is a {@link Gateway}. An outer bubblewrap makes a network with
 * nothing but loopback, and runs the gateway's relay. The sandbox is made inside it, so the program cannot see the relay.
 */
final class NetworkSandbox implements Launcher {
    // The relay listens on ports such as 443. The inner bubblewrap accepts capabilities only as root, and needs
    // CAP_SETFCAP.
    private static final List<String> OWN_NETWORK = Splitter.on(' ')
            .splitToList("--unshare-user --uid 0 --gid 0 --unshare-net --dev-bind / / --die-with-parent"
                    + " --cap-drop ALL --cap-add CAP_NET_BIND_SERVICE --cap-add CAP_SETFCAP");

    private final Bubblewrap bubblewrap;
    private final Sandbox sandbox;
    private final Routes routes;
    private final List<String> sameUser;

    NetworkSandbox(Bubblewrap bubblewrap, Sandbox sandbox, List<Host> hosts) throws Failure {
        this.bubblewrap = bubblewrap;
        this.sandbox = sandbox;
        try {
            routes = new Routes(
                    hosts,
                    Files.readString(Path.of("/proc/sys/kernel/hostname")).strip());
            Map<String, Object> owner = Files.readAttributes(Path.of("/proc/self"), "unix:uid,gid");
            sameUser = List.of(
                    "--unshare-user",
                    "--uid",
                    String.valueOf(owner.get("uid")),
                    "--gid",
                    String.valueOf(owner.get("gid")));
        } catch (IOException e) {
            throw Failure.environment("/proc cannot be read: " + TextFiles.cause(e));
        }
    }

    private NetworkSandbox(NetworkSandbox other, Sandbox sandbox) {
        this.bubblewrap = other.bubblewrap;
        this.sandbox = sandbox;
        this.routes = other.routes;
        this.sameUser = other.sameUser;
    }

    @Override
    public Launcher showing(AttachmentFiles files) throws Failure {
        return new NetworkSandbox(this, sandbox.showing(files));
    }

    @Override
    public Launch launch(List<String> command, Path directory, Optional<Path> workdir) throws Failure {
        Gateway gateway = new Gateway(routes);
        List<String> inner = new ArrayList<>(sandbox.options(workdir));
        inner.addAll(sameUser);
        Collections.addAll(inner, "--seccomp", Gateway.FILTER_DESCRIPTOR);
        for (String name : List.of(Gateway.HOSTS, Gateway.RESOLVER)) {
            Path usual = RealPaths.of(Path.of("/etc", name));
            if (Files.exists(usual)) {
                Collections.addAll(
                        inner, "--ro-bind", gateway.folder().resolve(name).toString(), usual.toString());
            }
        }
        Launch launch =
                bubblewrap.launch(OWN_NETWORK, gateway.afterRelay(bubblewrap.command(inner, command)), directory);
        routes.applyTo(launch.builder().environment());
        return launch.withNetwork(gateway);
    }

    @Override
    public boolean mounts(Path workdir) {
        return sandbox.mounts(workdir);
    }
}
