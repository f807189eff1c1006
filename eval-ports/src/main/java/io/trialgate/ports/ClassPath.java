package io.trialgate.ports;

import io.trialgate.domain.value.Words;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.FileSystems;
import java.nio.file.Path;

/** Gives resources a path, against which the files beside them can be resolved. */
final class ClassPath {
    private ClassPath() {}

    static Path find(String name, ClassLoader loader) {
        URL found = loader.getResource(name.startsWith("/") ? name.substring(1) : name);
        if (found == null) {
            throw new IllegalArgumentException("there is no " + Words.quote(name)
                    + " on the class path; give its path from a root such as src/test/resources");
        }
        try {
            if (found.openConnection() instanceof JarURLConnection jar) {
                // Cases are read at every run, so the jar stays open until its eval is collected.
                return FileSystems.newFileSystem(Path.of(jar.getJarFileURL().toURI()))
                        .getPath("/", jar.getEntryName());
            }
            return Path.of(found.toURI());
        } catch (IOException | URISyntaxException | FileSystemNotFoundException e) {
            throw new IllegalArgumentException("cannot read " + found + " as a file: " + e.getMessage(), e);
        }
    }
}
