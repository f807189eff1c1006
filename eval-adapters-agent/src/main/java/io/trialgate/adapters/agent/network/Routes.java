package io.trialgate.adapters.agent.network;

import com.google.common.collect.Iterables;
import com.google.common.net.InetAddresses;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * How the allowed hosts look from inside a sandbox's own network. Each can be reached through an HTTP proxy. For clients
 * that use no proxy, each name also stands for a loopback address, where the {@link Relay} listens on the host's port.
 */
public final class Routes {
    public static final int MAX_HOSTS = 100;

    static final String PROXY = "proxy";

    /** Linux gives no outgoing connection a port this high. */
    private static final int FIRST_OWN_PORT = 61000;

    private final Map<Host, Host> allowed = new LinkedHashMap<>();
    private final Map<String, String> addressByName = new LinkedHashMap<>();
    private final Host proxy;
    private final Host tools;

    /** @param machine this machine's own name, which programs look up without meaning to reach anything */
    public Routes(List<Host> hosts, String machine) {
        addressByName.put("localhost", Host.LOOPBACK);
        for (Host host : hosts) {
            allowed.putIfAbsent(host.canonical(), host);
            if (!host.isAddress()) {
                addressByName.putIfAbsent(host.name(), "127.77.0." + addressByName.size());
            }
        }
        addressByName.putIfAbsent(machine.toLowerCase(Locale.ROOT), Host.LOOPBACK);
        List<Host> own = IntStream.iterate(FIRST_OWN_PORT, port -> port + 1)
                .mapToObj(port -> new Host(Host.LOOPBACK, port))
                .filter(host -> !allowed.containsKey(host))
                .limit(2)
                .toList();
        proxy = own.get(0);
        tools = own.get(1);
    }

    /** Where the attempt's tools seem to be. */
    Host tools() {
        return tools;
    }

    /** The allowed host that this one is, as the eval spells it. */
    Optional<Host> find(Host asked) {
        return Optional.ofNullable(allowed.get(asked.canonical()));
    }

    boolean knows(String name) {
        return addressByName.containsKey(name);
    }

    /** The content of {@code /etc/hosts}. */
    String hostsFile() {
        return addressByName.entrySet().stream()
                .map(entry -> entry.getValue() + " " + entry.getKey() + "\n")
                .collect(Collectors.joining());
    }

    /** A line for each of the relay's listeners: its address, its port, and what it stands for. */
    List<String> listeners() {
        List<String> lines = new ArrayList<>(List.of(proxy.name() + " " + proxy.port() + " " + PROXY));
        for (Host host : Iterables.concat(List.of(tools), allowed.keySet())) {
            String address = addressByName.getOrDefault(host.name(), host.name());
            if (InetAddresses.forString(address).isLoopbackAddress()) {
                lines.add(address + " " + host.port() + " " + host);
            }
        }
        return lines;
    }

    /** Makes a program's variables name the proxy, and no other. */
    public void applyTo(Map<String, String> variables) {
        variables.keySet().removeIf(name -> name.matches("(?i)(?:https?|all|no)_proxy"));
        for (String name : List.of("http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY")) {
            variables.put(name, "http://" + proxy);
        }
        variables.put("NODE_USE_ENV_PROXY", "1");
        variables.merge(
                "JAVA_TOOL_OPTIONS",
                "-Dhttp.proxyHost=%1$s -Dhttp.proxyPort=%2$s -Dhttps.proxyHost=%1$s -Dhttps.proxyPort=%2$s -Dhttp.nonProxyHosts="
                        .formatted(proxy.name(), proxy.port()),
                (theirs, ours) -> theirs + " " + ours);
    }
}
