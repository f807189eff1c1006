package io.trialgate.runtime.internal.load;

import com.google.common.io.MoreFiles;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.EvalReaderProvider;
import io.trialgate.ports.FolderStoreProvider;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Provider;
import io.trialgate.ports.Store;
import io.trialgate.ports.StoreProvider;
import io.trialgate.ports.TrialExecutor;
import io.trialgate.ports.TrialExecutorProvider;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Opens the store, executor or eval that a path or a URI names. */
public final class Locations {
    private static final Pattern SCHEME = Pattern.compile("([a-z][a-z0-9+.-]+)://.*", Pattern.DOTALL);

    private Locations() {}

    public static Store store(String location, Plugins plugins) {
        Matcher uri = SCHEME.matcher(location);
        if (uri.matches()) {
            return store(StoreProvider.class, uri.group(1), location, plugins);
        } else if (location.indexOf("://") > 1
                || location.contains("password=")
                || location.startsWith("postgresql:")
                || location.startsWith("postgres:")) {
            // It is not repeated, nor made the name of a folder, as it may hold a password.
            throw new InvalidInputException("a store is a folder, or a URI such as postgresql://USER@HOST/DATABASE");
        }
        return store(FolderStoreProvider.class, "directory", location, plugins);
    }

    /** Throws unless the executor can be reached. */
    public static TrialExecutor executor(String location, Plugins plugins) {
        Matcher uri = SCHEME.matcher(location);
        if (!uri.matches()) {
            throw new InvalidInputException("an executor is a URI, such as temporal://localhost:7233/default");
        }
        TrialExecutor executor = Providers.create(
                plugins,
                TrialExecutorProvider.class,
                "executor",
                Spec.type(uri.group(1)).with("location", location));
        try {
            executor.requireReachable();
        } catch (RuntimeException e) {
            executor.close();
            throw e;
        }
        return executor;
    }

    /** Reads an eval file by its extension, and as YAML where no reader knows that. */
    public static Spec eval(Path file, List<String> overrides, Plugins plugins) {
        EvalReaderProvider reader = plugins.find(EvalReaderProvider.class, MoreFiles.getFileExtension(file))
                .or(() -> plugins.find(EvalReaderProvider.class, "yaml"))
                .orElseThrow(() -> new InvalidInputException(
                        "reading an eval file needs io.trialgate:eval-adapters-file on the class path"));
        return Providers.create(reader).read(file, overrides);
    }

    private static Store store(Class<? extends Provider<Store>> port, String type, String location, Plugins plugins) {
        return Providers.create(plugins, port, "store", Spec.type(type).with("location", location));
    }
}
