package io.trialgate.runtime.internal.records;

import com.google.common.base.Splitter;
import io.trialgate.domain.value.Value;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The libraries on this process's class path. Versions come from the names of the jars, since opening each is slow. */
final class Dependencies {
    private static final Pattern JAR = Pattern.compile("([^/\\\\]+?)-(\\d[^/\\\\]*)\\.jar");

    static final Value VERSIONS = of(System.getProperty("java.class.path", ""));

    private Dependencies() {}

    static Value of(String classPath) {
        List<String> entries =
                new ArrayList<>(Splitter.on(File.pathSeparatorChar).splitToList(classPath));
        if (entries.size() == 1) {
            entries.addAll(namedBy(entries.get(0)));
        }
        Map<String, String> versions = new TreeMap<>();
        for (String entry : entries) {
            Matcher jar = JAR.matcher(new File(entry).getName());
            if (jar.matches()) {
                // Two generations of a library can share a name and be used side by side, as Jackson's are.
                versions.merge(
                        jar.group(1),
                        jar.group(2),
                        (first, next) -> first.equals(next) ? first : first + " and " + next);
            }
        }
        return versions.isEmpty() ? Value.of(RunContext.UNKNOWN) : Value.from(versions);
    }

    /** Under {@code java -jar}, the class path is in the jar's manifest. */
    private static List<String> namedBy(String path) {
        try (JarFile jar = new JarFile(path, false)) {
            return Optional.ofNullable(jar.getManifest())
                    .map(manifest -> manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH))
                    .map(Splitter.on(' ')::splitToList)
                    .orElse(List.of());
        } catch (IOException notAJar) {
            return List.of();
        }
    }
}
