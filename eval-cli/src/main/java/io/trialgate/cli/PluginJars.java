package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Provider;
import io.trialgate.ports.TextFiles;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Vendors' jars. Every provider in them is tried at once, so that a broken one is never mistaken for an unknown type. */
final class PluginJars {
    private static final String SERVICES = "META-INF/services/";
    private static final String PORTS = SERVICES + Provider.class.getPackageName() + ".";

    private final ClassLoader loader;
    private final Map<String, Path> jarOfProvider = new HashMap<>();
    private final Set<Class<? extends Provider<?>>> ports = new LinkedHashSet<>();

    private PluginJars(ClassLoader loader) {
        this.loader = loader;
    }

    /** A loader of the jars in these folders. It is never closed, since a plug-in's shutdown hook may need it. */
    static ClassLoader load(List<Path> folders, ClassLoader builtIn) {
        if (folders.isEmpty()) {
            return builtIn;
        }
        List<Path> jars = folders.stream()
                .flatMap(folder -> jarsIn(folder).stream())
                .distinct()
                .toList();
        PluginJars found = new PluginJars(
                new URLClassLoader(jars.stream().map(PluginJars::url).toArray(URL[]::new), builtIn));
        jars.forEach(found::inspect);
        if (found.ports.isEmpty()) {
            throw new InvalidInputException("no jar in " + folders
                    + " is a plug-in; one lists its providers in a file such as " + PORTS + "GraderProvider");
        }
        found.ports.forEach(Plugins.from(found.loader)::types);
        return found.loader;
    }

    private static List<Path> jarsIn(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new InvalidInputException(
                    folder + " is not a folder; --plugins and TRIALGATE_PLUGINS name a folder of jars");
        }
        try (Stream<Path> files = Files.list(folder.toRealPath())) {
            List<Path> jars = files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList();
            if (jars.isEmpty()) {
                throw new InvalidInputException("the plug-in folder " + folder + " holds no jar");
            }
            return jars;
        } catch (IOException e) {
            throw new InvalidInputException("cannot read the plug-in folder " + folder + ": " + TextFiles.cause(e));
        }
    }

    private void inspect(Path jar) {
        try (JarFile file = new JarFile(jar.toFile())) {
            for (JarEntry entry : Collections.list(file.entries())) {
                if (entry.getName().startsWith(PORTS)) {
                    Class<? extends Provider<?>> port = port(entry.getName().substring(SERVICES.length()));
                    for (String provider :
                            providers(new String(file.getInputStream(entry).readAllBytes(), UTF_8))) {
                        tryProvider(provider, jar);
                        ports.add(port);
                    }
                }
            }
        } catch (IOException e) {
            throw new InvalidInputException(
                    jar + " is not a readable jar: " + TextFiles.cause(e) + "; replace or remove it");
        } catch (ReflectiveOperationException | LinkageError | ClassCastException e) {
            throw new InvalidInputException("the plug-in " + jar + " could not be loaded: " + Throwables.getRootCause(e)
                    + "; check that its libraries are beside it, and that it was built for Trialgate "
                    + Trialgate.version());
        }
    }

    private void tryProvider(String provider, Path jar) throws ReflectiveOperationException {
        // ServiceLoader would take the first of two versions, and say nothing.
        Path otherJar = jarOfProvider.put(provider, jar);
        if (otherJar != null && !otherJar.equals(jar)) {
            throw new InvalidInputException(provider + " is in both " + otherJar + " and " + jar + "; remove one");
        }
        loader.loadClass(provider).getConstructor().newInstance();
    }

    @SuppressWarnings("unchecked") // Every Provider is a Provider<?>.
    private Class<? extends Provider<?>> port(String name) throws ClassNotFoundException {
        return (Class<? extends Provider<?>>) loader.loadClass(name).asSubclass(Provider.class);
    }

    private static List<String> providers(String serviceFile) {
        return serviceFile
                .lines()
                .map(line -> line.replaceFirst("#.*", "").strip())
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private static URL url(Path jar) {
        try {
            return jar.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new IllegalStateException(e);
        }
    }
}
