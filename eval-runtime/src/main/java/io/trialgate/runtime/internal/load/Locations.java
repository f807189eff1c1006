package io.trialgate.runtime.internal.load;

import com.google.common.io.MoreFiles;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.EvalReader;
import io.trialgate.ports.EvalReaderProvider;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Provider;
import io.trialgate.ports.Store;
import io.trialgate.ports.StoreProvider;
import io.trialgate.ports.TrialExecutor;
import io.trialgate.ports.TrialExecutorProvider;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Opens the store, executor or eval that a path or a URI names. */
public final class Locations {
    private static final Pattern SCHEME = Pattern.compile("([a-z][a-z0-9+.-]+)://.*", Pattern.DOTALL);

    /** The type of the store that serves paths. It is no URI scheme. */
    private static final String FOLDER = "directory";

    private Locations() {}

    public static Store store(String location, Plugins plugins) {
        Matcher uri = SCHEME.matcher(location);
        if (uri.matches() && !uri.group(1).equals(FOLDER)) {
            return open(plugins, StoreProvider.class, "store", uri.group(1), location);
        } else if (location.indexOf("://") > 1
                || location.contains("password=")
                || location.startsWith("postgresql:")
                || location.startsWith("postgres:")) {
            // A mistyped URI may hold a password, so it is neither repeated nor made the name of a folder.
            throw new InvalidInputException("a store is a folder, or a URI such as postgresql://USER@HOST/DATABASE");
        }
        return open(plugins, StoreProvider.class, "store", FOLDER, location);
    }

    /** Opens an executor, and throws unless it can be reached. */
    public static TrialExecutor executor(String location, Plugins plugins) {
        Matcher uri = SCHEME.matcher(location);
        if (!uri.matches()) {
            throw new InvalidInputException("an executor is a URI, such as temporal://localhost:7233/default");
        }
        TrialExecutor executor = open(plugins, TrialExecutorProvider.class, "executor", uri.group(1), location);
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
        return reader(file, plugins).read(file, overrides);
    }

    /** The paths and values of overrides that {@link #eval} has accepted, in order, less those that a later one replaced whole. */
    public static Map<String, Value> settings(Path file, List<String> overrides, Plugins plugins) {
        Map<String, Value> settings = new LinkedHashMap<>();
        EvalReader reader = reader(file, plugins);
        for (String override : overrides) {
            int equals = override.indexOf('=');
            String path = override.substring(0, equals).strip();
            settings.keySet().removeIf(earlier -> earlier.equals(path) || earlier.startsWith(path + "."));
            settings.put(path, reader.valueOf(override.substring(equals + 1)));
        }
        return settings;
    }

    private static EvalReader reader(Path file, Plugins plugins) {
        EvalReaderProvider reader = plugins.find(EvalReaderProvider.class, MoreFiles.getFileExtension(file))
                .or(() -> plugins.find(EvalReaderProvider.class, "yaml"))
                .orElseThrow(() -> new InvalidInputException(
                        Plugins.needs("reading an eval file", EvalReaderProvider.class, "yaml")));
        return Providers.create(reader);
    }

    private static <T> T open(
            Plugins plugins, Class<? extends Provider<T>> port, String what, String type, String location) {
        return Loading.of(plugins)
                .require(
                        Spec.type(type).with("location", location),
                        options -> options.provider(port, what).create(options));
    }
}
