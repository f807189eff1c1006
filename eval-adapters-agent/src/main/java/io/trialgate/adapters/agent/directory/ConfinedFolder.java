package io.trialgate.adapters.agent.directory;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.trialgate.domain.value.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Keeps the paths that an agent names inside one folder.
 *
 * @param root a real path
 */
record ConfinedFolder(Path root) {
    /** The place that a name stands for, with no link left in it. Throws {@link IllegalArgumentException} if it is outside. */
    Path resolve(String name) throws IOException {
        Path relative = Path.of(name).normalize();
        checkArgument(
                relative.getRoot() == null && !relative.startsWith(".."),
                "%s is outside the folder; give a relative path inside it",
                Words.quote(name));
        Path path = root.resolve(relative);
        Path existing = path;
        while (!existing.equals(root) && !Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
            existing = requireNonNull(existing.getParent());
        }
        checkArgument(
                Files.exists(existing) && existing.toRealPath().startsWith(root),
                "%s goes through a link that leads to nothing inside the folder",
                Words.quote(name));
        return existing.toRealPath().resolve(existing.relativize(path));
    }

    /**
     * Opens what {@link #resolve} gave. Where the system allows, it goes one folder at a time, so that a link which a
     * running program has put in since then is not followed.
     */
    SeekableByteChannel open(Path file, OpenOption... how) throws IOException {
        checkArgument(
                Files.isRegularFile(file) || !Files.exists(file),
                "%s is not a file",
                Words.quote(root.relativize(file).toString()));
        Set<OpenOption> options = new HashSet<>(List.of(how));
        options.add(LinkOption.NOFOLLOW_LINKS);
        Path above = requireNonNull(root.getParent());
        try (DirectoryStream<Path> top = Files.newDirectoryStream(above)) {
            return top instanceof SecureDirectoryStream<Path> secure
                    ? open(secure, above.relativize(file), options)
                    : Files.newByteChannel(file, options);
        }
    }

    private static SeekableByteChannel open(SecureDirectoryStream<Path> folder, Path rest, Set<OpenOption> options)
            throws IOException {
        if (rest.getNameCount() == 1) {
            return folder.newByteChannel(rest, options);
        }
        try (SecureDirectoryStream<Path> next = folder.newDirectoryStream(rest.getName(0), LinkOption.NOFOLLOW_LINKS)) {
            return open(next, rest.subpath(1, rest.getNameCount()), options);
        }
    }

    /** Throws if the file is not UTF-8. */
    String readText(Path file, int most) throws IOException {
        return UTF_8.newDecoder().decode(ByteBuffer.wrap(read(file, most))).toString();
    }

    /** Throws {@link IllegalArgumentException} if the file is longer than {@code most}. */
    byte[] read(Path file, int most) throws IOException {
        try (InputStream in = Channels.newInputStream(open(file, StandardOpenOption.READ))) {
            byte[] bytes = in.readNBytes(most + 1);
            checkArgument(
                    bytes.length <= most,
                    "%s is larger than the limit of %s bytes",
                    root.relativize(file),
                    Words.number(most));
            return bytes;
        }
    }
}
