package io.trialgate.adapters.agent.command;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.io.MoreFiles;
import io.trialgate.support.io.GeneratedFiles;
import io.trialgate.support.io.RealPaths;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Lists the code in a folder and its subfolders, without installed packages, caches, stores and hidden entries. */
final class SourceFolder extends SimpleFileVisitor<Path> {
    private static final int MAX_ENTRIES = 200_000;
    private static final int MAX_FILES = 20_000;
    private static final long MAX_BYTES = 1L << 30;

    private static final Set<String> SOURCE = Set.of(
            ("py pyx js mjs cjs jsx ts mts cts tsx sh bash zsh ps1 awk jq rb pl pm php lua r jl java kt kts scala groovy"
                            + " clj go rs c h cc cpp hpp cs fs swift dart ex exs erl hs ml"
                            + " j2 jinja jinja2 mustache hbs prompt prompty")
                    .split(" "));
    private static final Set<String> COMPILED = Set.of("class", "jar", "dll", "wasm", "pyz");
    private static final Set<String> SKIPPED =
            Set.of("node_modules", "site-packages", "__pycache__", "htmlcov", "lcov-report");
    /** An entry by which a folder shows that it is a virtual environment or a cache. */
    private static final List<String> MARKS = List.of("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG");

    private final Path root;
    private final Predicate<Path> wanted;
    private final Set<Path> skipped;
    private final List<Path> found = new ArrayList<>();
    private int entries;
    private long bytes;

    private SourceFolder(Path root, Predicate<Path> wanted, Set<Path> skipped) {
        this.root = root;
        this.wanted = wanted;
        this.skipped = skipped;
    }

    /**
     * The wanted files, relative to the folder.
     *
     * @param skipped files and subfolders to leave out, with no links in their paths
     * @throws IOException if the folder is past a limit
     */
    static List<Path> list(Path folder, Predicate<Path> wanted, Set<Path> skipped) throws IOException {
        SourceFolder visitor = new SourceFolder(folder, wanted, skipped);
        Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, visitor);
        return visitor.found;
    }

    static boolean isSource(Path file) {
        return SOURCE.contains(extension(file));
    }

    static boolean isCompiled(Path file) {
        return COMPILED.contains(extension(file));
    }

    /** True for a launcher that a package manager wrote, which holds paths of this machine and none of the user's code. */
    static boolean isInstalled(Path file) {
        Path bin = requireNonNull(file.getParent());
        return bin.endsWith(Path.of("node_modules", ".bin")) || (bin.endsWith("bin") && hasMark(bin.resolve("..")));
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) throws IOException {
        count();
        boolean skip = !folder.equals(root)
                && (isLeftOut(folder)
                        || SKIPPED.contains(name(folder))
                        || hasMark(folder)
                        || GeneratedFiles.isStore(folder));
        return skip ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
        if (attributes.isRegularFile() && wanted.test(file) && !isLeftOut(file)) {
            found.add(root.relativize(file));
            bytes += attributes.size();
        }
        count();
        return FileVisitResult.CONTINUE;
    }

    /** A link in a circle, or an entry that is gone or private, holds nothing more that the program could load. */
    @Override
    public FileVisitResult visitFileFailed(Path file, IOException cause) {
        return FileVisitResult.CONTINUE;
    }

    private void count() throws IOException {
        if (++entries > MAX_ENTRIES || found.size() > MAX_FILES || bytes > MAX_BYTES) {
            throw new IOException("it holds more than 20,000 files or 1 GB of code, or 200,000 entries in all");
        }
    }

    private boolean isLeftOut(Path path) {
        return name(path).startsWith(".") || skipped.contains(RealPaths.of(path));
    }

    private static boolean hasMark(Path folder) {
        return MARKS.stream().map(folder::resolve).anyMatch(Files::exists);
    }

    private static String name(Path path) {
        return String.valueOf(path.getFileName());
    }

    private static String extension(Path file) {
        return Ascii.toLowerCase(MoreFiles.getFileExtension(file));
    }
}
