package io.trialgate.adapters.agent.command;

import io.trialgate.adapters.agent.network.Host;
import io.trialgate.adapters.agent.network.Routes;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.HiddenFiles;
import io.trialgate.ports.Options;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * How far a program is kept from the rest of the machine, as the option {@code sandbox} says.
 *
 * @param hosts the only ones that it may reach; empty if it has the machine's network
 */
record Isolation(Level level, Optional<List<Host>> hosts) {
    enum Level {
        NONE,
        /** See {@link FileHidingLauncher}. */
        COVERED_FILES,
        /** See {@link Sandbox}. */
        SANDBOX
    }

    static Isolation read(Options options) {
        if (!options.has("sandbox")) {
            return new Isolation(Level.COVERED_FILES, Optional.empty());
        } else if (options.value("sandbox").isObject()) {
            return new Isolation(Level.SANDBOX, options.block("sandbox", Isolation::hosts));
        }
        boolean stated = options.flag("sandbox", false);
        // False is not the default, so the manifest has to show it.
        options.describe("sandbox", Value.of(stated));
        return new Isolation(stated ? Level.SANDBOX : Level.NONE, Optional.empty());
    }

    /** A holdout gets the whole sandbox unless the eval says otherwise. */
    Level inRun(HiddenFiles hidden) {
        return level == Level.COVERED_FILES && hidden.holdout() ? Level.SANDBOX : level;
    }

    private static List<Host> hosts(Options sandbox) {
        List<Spec> written = sandbox.required(
                        "network", key -> Optional.of(key).filter(sandbox::has).map(sandbox::spec))
                .oneOrMany();
        if (written.size() > Routes.MAX_HOSTS) {
            throw sandbox.refuse("network", "network: there are more than the limit of " + Routes.MAX_HOSTS + " hosts");
        }
        SortedMap<String, Host> hosts = new TreeMap<>();
        for (int i = 0; i < written.size(); i++) {
            try {
                Host host = Host.parse(written.get(i).text());
                hosts.put(host.toString(), host);
            } catch (IllegalArgumentException e) {
                // It is not quoted, since a URL may hold a password.
                sandbox.problem(
                        "network",
                        "network: item " + (i + 1)
                                + " is not a host and its port, such as api.example.com:443; it can have no scheme, path or wildcard");
            }
        }
        // Sorted, so that the order in which they were written changes no digest.
        sandbox.describe("network", Value.from(List.copyOf(hosts.keySet())));
        return List.copyOf(hosts.values());
    }
}
