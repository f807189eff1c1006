package io.trialgate.runtime.internal.load;

import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.FileSystems;
import java.nio.file.Path;

/** Gives resources a path, against which the files beside them can be resolved. */
public final class ClassPath {
    private ClassPath() {}

    public static Path find(String name, ClassLoader loader) {
        URL found = loader.getResource(name.startsWith("/") ? name.substring(1) : name);
        if (found == null) {
            throw new InvalidInputException("there is no " + Words.quote(name)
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
            throw new InvalidInputException("cannot read " + found + " as a file: " + e.getMessage());
        }
    }
}
