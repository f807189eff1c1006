package io.trialgate.support.io;

import io.trialgate.domain.value.Sha256;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Hashes files, and reads one again only if it may have changed, since a build is hashed often during a run. Thread-safe. */
public final class FileHashes {
    /** File times are coarse, so a file that is younger than this can change again and keep its time. */
    private static final Duration SETTLED = Duration.ofSeconds(2);

    private static final int MAX_REMEMBERED = 100_000;
    private static final Map<Path, Remembered> REMEMBERED = new ConcurrentHashMap<>();

    private record Remembered(Map<String, Object> attributes, String hash) {}

    private FileHashes() {}

    /** The SHA-256 of the file's content. */
    public static String of(Path file) throws IOException {
        // Unlike the time of modification, ctime cannot be set back by a tool that copies or unpacks.
        boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
        Map<String, Object> attributes =
                Files.readAttributes(file, unix ? "unix:size,fileKey,ctime" : "size,fileKey,lastModifiedTime");
        Remembered earlier = REMEMBERED.get(file);
        if (earlier != null && earlier.attributes.equals(attributes)) {
            return earlier.hash;
        }
        boolean settled = attributes.get(unix ? "ctime" : "lastModifiedTime") instanceof FileTime changed
                && changed.toInstant().plus(SETTLED).isBefore(Instant.now());
        MessageDigest digest = Sha256.start();
        Files.copy(file, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        String hash = Sha256.finish(digest);
        if (REMEMBERED.size() >= MAX_REMEMBERED) {
            REMEMBERED.clear();
        }
        if (settled) {
            REMEMBERED.put(file, new Remembered(attributes, hash));
        }
        return hash;
    }
}
