package io.trialgate.adapters.file.promptfoo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import io.trialgate.adapters.file.rows.RowSource;
import io.trialgate.adapters.file.text.TextFile;
import io.trialgate.adapters.file.text.TextReader;
import io.trialgate.adapters.file.yaml.Yaml;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds and reads the files that a configuration names. */
final class ConfigFiles {
    static final String SCHEME = "file://";

    private static final int MAX_SIZE = 16 << 20;
    private static final int MAX_DEPTH = 60;
    private static final Pattern SCRIPT = Pattern.compile(
            "(?i)(?:exec|package|python|golang|ruby):.*|.*\\.(?:[cm]?[jt]s|py|rb|go|sh|bash|pl|ps1|bat|exe)(?::[\\w.]+)?");
    private static final CharMatcher WILDCARD = CharMatcher.anyOf("*?{[");

    private final Path folder;
    private final Findings findings;

    ConfigFiles(Path config, Findings findings) {
        this.folder = config.resolveSibling("");
        this.findings = findings;
    }

    static boolean isReference(Spec part) {
        return part.value().isText() && part.text().startsWith(SCHEME);
    }

    static boolean isScript(String name) {
        return SCRIPT.matcher(name).matches();
    }

    static String extension(Path file) {
        String name = String.valueOf(file.getFileName()).replaceFirst("#.*", "");
        return name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    }

    static boolean isData(Path file) {
        return Set.of("json", "yaml", "yml").contains(extension(file));
    }

    /** The files that a path or a glob names, in the order of their names. There is at least one. */
    List<Path> find(Spec reference) {
        String name = reference.text().replaceFirst("^" + SCHEME, "");
        if (isScript(name)) {
            throw new Unsupported(reference, name + " is a script");
        } else if (name.contains("://")) {
            throw new Unsupported(reference, "nothing is fetched from an address; save it as a file");
        }
        try {
            List<Path> found = matches(folder, name);
            if (found.isEmpty()) {
                found = matches(Path.of(reference.location().source()).resolveSibling(""), name);
            }
            if (found.isEmpty()) {
                throw new Unsupported(reference, "there is no file " + name);
            }
            for (Path file : found) {
                Path real = RowSource.fileOf(file).toRealPath();
                if (!real.startsWith(folder.toAbsolutePath().toRealPath())) {
                    findings.note(reference, "copied from outside the configuration's folder: " + real);
                }
            }
            return found;
        } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
            throw new Unsupported(reference, "cannot read " + name + ": " + e.getMessage());
        }
    }

    private static List<Path> matches(Path base, String name) throws IOException {
        Path exact = base.resolve(name).normalize();
        int wildcard = WILDCARD.indexIn(name);
        if (wildcard < 0 || Files.exists(exact)) {
            return Files.isRegularFile(RowSource.fileOf(exact)) ? List.of(exact) : List.of();
        }
        int start = name.lastIndexOf('/', wildcard) + 1;
        Path root = base.resolve(name.substring(0, start));
        if (!Files.isDirectory(root)) {
            return List.of();
        }
        String glob = name.substring(start);
        PathMatcher matcher = root.getFileSystem().getPathMatcher("glob:" + glob.replace("**/", "{**/,}"));
        int depth = glob.contains("**") ? MAX_DEPTH : CharMatcher.is('/').countIn(glob) + 1;
        try (Stream<Path> files = Files.walk(root, depth)) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> matcher.matches(root.relativize(file)))
                    .filter(file -> !("/" + root.relativize(file)).contains("/."))
                    .map(Path::normalize)
                    .sorted()
                    .toList();
        }
    }

    /** A file's whole text, placed at its first line. */
    static Spec text(Path file) {
        TextFile source = new TextFile(file, UTF_8);
        return reading(() -> {
            if (source.size() > MAX_SIZE) {
                throw new InvalidInputException(source.at(0), "the file is larger than the limit of 16 MB");
            }
            try (TextReader reader = source.text()) {
                return Spec.of(Value.of(reader.take(MAX_SIZE)), source.at(1));
            }
        });
    }

    static Spec data(Path file) {
        return reading(() -> Yaml.read(new TextFile(file, UTF_8)));
    }

    /** The YAML or JSON that a text holds, placed where the text is. */
    static Spec parse(Spec text) {
        return reading(() -> Yaml.parse(text.text(), line -> text.location()));
    }

    /** Leaves a file that cannot be read behind, where it would otherwise end the import. */
    static <T> T reading(Supplier<T> reader) {
        try {
            return reader.get();
        } catch (InvalidInputException e) {
            throw new Unsupported(e.problems().get(0));
        }
    }

    /** Replaces each {@code file://} text, at any depth, by the file's data or text. */
    Spec inline(Spec part) {
        return inline(part, 0);
    }

    private Spec inline(Spec part, int depth) {
        if (depth > MAX_DEPTH) {
            throw new Unsupported(part, "this is nested too deeply, or a file includes itself");
        } else if (!isReference(part)) {
            return References.mapParts(part, each -> inline(each, depth + 1));
        }
        List<Spec> contents = find(part).stream()
                .map(file -> isData(file) ? inline(data(file), depth + 10) : stripped(text(file)))
                .toList();
        return contents.size() == 1
                ? contents.get(0)
                : Spec.list(
                        contents.stream()
                                .flatMap(each -> each.oneOrMany().stream())
                                .toList(),
                        part.location());
    }

    static Spec stripped(Spec text) {
        return Spec.of(Value.of(text.text().strip()), text.location());
    }

    /** The items of a list, in which a text names files of further items. */
    List<Spec> items(Spec list) {
        return list.oneOrMany().stream()
                .flatMap(item -> isReference(item)
                        ? find(item).stream().flatMap(file -> References.resolve(data(file), this).oneOrMany().stream())
                        : Stream.of(item))
                .toList();
    }
}
