package io.trialgate.ports;

import static java.util.Objects.requireNonNullElse;

import io.trialgate.domain.value.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The providers that an eval can name. Each port is looked up when it is first needed. Thread-safe. */
public final class Plugins {
    private final ClassLoader loader;
    private final List<Provider<?>> added;
    private final Map<Class<?>, SortedMap<String, Provider<?>>> byPort = new ConcurrentHashMap<>();

    private Plugins(ClassLoader loader, List<Provider<?>> added) {
        this.loader = loader;
        this.added = added;
    }

    /** The providers that ServiceLoader finds with the current thread's class loader. */
    public static Plugins installed() {
        return from(requireNonNullElse(Thread.currentThread().getContextClassLoader(), Plugins.class.getClassLoader()));
    }

    /** The providers that ServiceLoader finds with this class loader. */
    public static Plugins from(ClassLoader loader) {
        return new Plugins(loader, List.of());
    }

    /** These and one more, which needs no service file. */
    public Plugins with(Provider<?> provider) {
        return new Plugins(
                loader, Stream.concat(added.stream(), Stream.of(provider)).toList());
    }

    /** The provider of this type, if it is installed. */
    public <P extends Provider<?>> Optional<P> find(Class<P> port, String type) {
        return Optional.ofNullable(port.cast(providers(port).get(type)));
    }

    /**
     * The first installed implementation of a port that has no providers.
     *
     * @param purpose what it is wanted for, such as "editing cases"
     * @throws InvalidInputException if there is none, naming the artifact to add
     */
    public <T> T service(Class<T> port, String purpose) {
        return ServiceLoader.load(port, loader)
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(Artifacts.neededBy(purpose, Artifacts.of(port))));
    }

    /** The message for a purpose, such as "reading cases", whose provider is not installed. It names the artifact to add. */
    public static String needs(String purpose, Class<? extends Provider<?>> port, String type) {
        return Artifacts.neededBy(
                purpose, Artifacts.of(port).filter(row -> row.types().contains(type)));
    }

    /**
     * The message for a type that none of these ports has. It names the artifact to add if the type is one of
     * Trialgate's, and otherwise the nearest type or all that are installed.
     *
     * @param what the kind of thing that was asked for, such as "grader"
     */
    public String unknown(String what, String type, List<Class<? extends Provider<?>>> ports) {
        List<Artifacts.Row> rows = ports.stream().flatMap(Artifacts::of).toList();
        if (rows.stream().anyMatch(row -> row.types().contains(type))) {
            return Artifacts.neededBy(
                    "the " + what + " '" + type + "'",
                    rows.stream().filter(row -> row.types().contains(type)));
        }
        List<String> installed =
                ports.stream().flatMap(port -> types(port).stream()).toList();
        List<String> all = Stream.concat(installed.stream(), rows.stream().flatMap(row -> row.types().stream()))
                .toList();
        return Words.unknown(what, type, Words.nearest(type, all).isPresent() || installed.isEmpty() ? all : installed);
    }

    /**
     * A file or a folder on the class path that the providers come from, in a jar too.
     *
     * @throws IllegalArgumentException if there is none
     */
    public Path resource(String name) {
        return ClassPath.find(name, loader);
    }

    /** The types of one port, sorted. */
    public Set<String> types(Class<? extends Provider<?>> port) {
        return Collections.unmodifiableSet(providers(port).keySet());
    }

    private SortedMap<String, Provider<?>> providers(Class<? extends Provider<?>> port) {
        return byPort.computeIfAbsent(port, unused -> load(port));
    }

    private SortedMap<String, Provider<?>> load(Class<? extends Provider<?>> port) {
        List<Provider<?>> found = new ArrayList<>();
        try {
            ServiceLoader.load(port, loader).forEach(found::add);
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new InvalidInputException("a plug-in could not be loaded: " + e.getMessage());
        }
        added.stream().filter(port::isInstance).forEach(found::add);
        SortedMap<String, Provider<?>> byType = new TreeMap<>();
        for (Provider<?> provider : found) {
            Provider<?> rival = byType.put(provider.type(), provider);
            if (rival != null) {
                throw new InvalidInputException("two providers are named '" + provider.type() + "': "
                        + rival.getClass().getName() + " and "
                        + provider.getClass().getName() + "; remove or rename one");
            }
        }
        return byType;
    }
}
