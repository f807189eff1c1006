package io.trialgate.support.io;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Attachments;
import io.trialgate.support.json.Json;
import io.trialgate.support.json.PythonLiteral;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Reads the paths of attachments in a data file, which may name only files in or under its own folder. Thread-safe. */
public final class AttachmentPaths {
    private static final Splitter SEPARATORS =
            Splitter.on(CharMatcher.anyOf(",;|\n")).trimResults().omitEmptyStrings();
    private static final Pattern ADDRESS = Pattern.compile("(?i)data:|[a-z][a-z0-9+]++://");

    private final Path folder;

    /** By real path, so that a file which many rows share is hashed once. */
    private final Map<Path, Supplier<Attachment>> hashed = new ConcurrentHashMap<>();

    public AttachmentPaths(Path folder) {
        this.folder = RealPaths.of(folder);
    }

    /** The folder that the paths in a file are relative to. For a link, it is that of the file which it leads to. */
    public static Path folderOf(Path file) {
        return requireNonNull(RealPaths.of(file).getParent());
    }

    /**
     * Reads a path, a list of paths, or a cell that holds several.
     *
     * @throws IllegalArgumentException if any cannot be attached, naming it
     */
    public List<Attachment> read(Value written) {
        List<String> paths = paths(written);
        checkArgument(
                paths.size() <= Attachment.MAX_IN_A_CASE,
                "there are more than the limit of %s attachments",
                Attachment.MAX_IN_A_CASE);
        return paths.stream().map(this::attach).toList();
    }

    /** The paths that {@link #read} would attach. */
    public List<String> paths(Value written) {
        if (written.isList()) {
            return written.items().stream()
                    .filter(item -> !item.isAbsent())
                    .map(AttachmentPaths::path)
                    .filter(path -> !path.isEmpty())
                    .toList();
        }
        String text = written.isAbsent() ? "" : path(written);
        if (ADDRESS.matcher(text).lookingAt() || isFile(text)) {
            return List.of(text);
        }
        return text.startsWith("[") ? paths(list(written.text())) : SEPARATORS.splitToList(text);
    }

    private boolean isFile(String text) {
        try {
            return Files.isRegularFile(folder.resolve(text));
        } catch (InvalidPathException notAPath) {
            return false;
        }
    }

    /** A backslash separates folders too, so that a file from Windows means the same everywhere. */
    private static String path(Value written) {
        checkArgument(
                written.isText(), "expected the path of an image or a PDF, found %s", Words.quote(written.text()));
        return written.text().strip().replace('\\', '/');
    }

    private static Value list(String cell) {
        try {
            return Json.parse(cell);
        } catch (Json.MalformedException notJson) {
            try {
                return PythonLiteral.parse(cell);
            } catch (IllegalArgumentException notPython) {
                throw new IllegalArgumentException(
                        "expected a list such as [\"a.png\", \"b.pdf\"], found " + Words.quote(cell), notPython);
            }
        }
    }

    private Attachment attach(String path) {
        checkArgument(
                !ADDRESS.matcher(path).lookingAt(),
                "cannot attach %s: it is an address; save the file beside the cases",
                Words.quote(path));
        Path file = RealPaths.of(folder.resolve(path));
        checkArgument(
                file.startsWith(folder),
                "cannot attach %s: it leads outside %s, and a case can attach only files in or under the folder of its own file",
                Words.quote(path),
                folder);
        return hashed.computeIfAbsent(file, unused -> Suppliers.memoize(() -> Attachments.of(file)))
                .get();
    }
}
