package io.trialgate.adapters.agent.directory;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.SortedMap;
import java.util.TreeMap;

/** Lists all that is under a folder, within the limits, and follows no link. */
final class FolderListing extends SimpleFileVisitor<Path> {
    private static final int MAX_ENTRIES = 200_000;
    private static final long MAX_BYTES = 2L << 30;
    private static final int MAX_DEPTH = 100;

    private final Path root;
    private final SortedMap<String, BasicFileAttributes> found = new TreeMap<>();
    private long bytes;

    private FolderListing(Path root) {
        this.root = root;
    }

    /** Lists the entries by their path from {@code root}, so a folder comes before what it holds. {@code start} is the root or is in it. */
    static SortedMap<String, BasicFileAttributes> of(Path root, Path start) throws IOException {
        FolderListing walk = new FolderListing(root);
        Files.walkFileTree(start, walk);
        return walk.found;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) throws IOException {
        return visitFile(folder, attributes);
    }

    @Override
    public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) throws IOException {
        if (!path.equals(root)) {
            Path relative = root.relativize(path);
            found.put(relative.toString().replace(File.separatorChar, '/'), attributes);
            bytes += attributes.isRegularFile() ? attributes.size() : 0;
            if (found.size() > MAX_ENTRIES || bytes > MAX_BYTES || relative.getNameCount() > MAX_DEPTH) {
                throw new IOException("the folder is over the limit of 200,000 entries, 2 GB or 100 levels");
            }
            if (!root.resolve(relative.toString()).equals(path)) {
                throw new IOException("the name of " + relative + " is not text in this system's encoding");
            }
        }
        return FileVisitResult.CONTINUE;
    }

    /** A running program may remove what has just been listed. */
    @Override
    public FileVisitResult visitFileFailed(Path path, IOException failure) throws IOException {
        if (failure instanceof NoSuchFileException) {
            return FileVisitResult.CONTINUE;
        }
        throw failure;
    }
}
