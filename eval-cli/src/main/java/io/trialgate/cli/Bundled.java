package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import io.trialgate.support.io.OutputFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** The text files that the command carries in its jar. */
final class Bundled {
    private Bundled() {}

    static String text(String name) {
        try {
            return Resources.toString(Resources.getResource(Bundled.class, name), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + name + " from Trialgate's own jar", e);
        }
    }

    static void copy(String name, Path file) {
        OutputFile.write(file, out -> out.write(text(name)));
    }
}
