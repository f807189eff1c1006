package io.trialgate.runtime;

import io.trialgate.domain.value.Spec;
import io.trialgate.ports.FolderStoreProvider;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Problems;
import io.trialgate.ports.Provider;
import io.trialgate.ports.Store;
import io.trialgate.ports.StoreProvider;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Opens the store that a path or a URI names. */
final class Stores {
    static final Pattern SCHEME = Pattern.compile("([a-z][a-z0-9+.-]+)://.*", Pattern.DOTALL);

    private Stores() {}

    static Store open(String location, Plugins plugins) {
        Matcher uri = SCHEME.matcher(location);
        if (uri.matches()) {
            return open(StoreProvider.class, uri.group(1), location, plugins);
        } else if (location.indexOf("://") > 1
                || location.contains("password=")
                || location.startsWith("postgresql:")
                || location.startsWith("postgres:")) {
            // It is not repeated, nor made the name of a folder, as it may hold a password.
            throw new InvalidInputException("a store is a folder, or a URI such as postgresql://USER@HOST/DATABASE");
        }
        return open(FolderStoreProvider.class, "directory", location, plugins);
    }

    private static Store open(Class<? extends Provider<Store>> port, String type, String location, Plugins plugins) {
        return new Loading(plugins, Path.of(""), true, new Problems())
                .require(
                        Spec.type(type).with("location", location),
                        options -> options.provider(port, "store").create(options));
    }
}
