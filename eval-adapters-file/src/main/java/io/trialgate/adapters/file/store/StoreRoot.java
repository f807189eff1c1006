package io.trialgate.adapters.file.store;

import static java.util.Objects.requireNonNullElse;

import io.trialgate.support.io.PrivateFolders;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Keeps a store's folder from other users, and from Git. */
final class StoreRoot {
    private static final Set<String> OWN_FILES = Set.of("store.json", "copying.json");

    /** Every store has one of these. */
    private static final Set<String> FIRST_WRITTEN = Set.of("store.json", "checks", "calibrations");

    private StoreRoot() {}

    /** Makes the folder if need be. A new store, also in an empty folder that is there already, is the user's alone. */
    static void create(Path root) throws IOException {
        if (!Files.isDirectory(root)) {
            Files.createDirectories(root);
        }
        if (requireNonNullElse(root.toFile().list(), new String[0]).length == 0) {
            try {
                PrivateFolders.restrict(root);
            } catch (FileSystemException e) {
                // The folder is another user's, or on a mount that has no modes.
            }
        }
    }

    /** False in a folder that holds other things too, such as a project, which a {@code .gitignore} would hide from Git. */
    static boolean lacksGitignore(Path root) throws IOException {
        if (Files.exists(root.resolve(".gitignore"))) {
            return false;
        } else if (String.valueOf(root.normalize().getFileName()).startsWith(".trialgate")) {
            return true;
        }
        List<Path> visible;
        try (Stream<Path> entries = Files.list(root)) {
            visible = entries.filter(entry -> !nameOf(entry).startsWith(".")).toList();
        }
        return !Files.exists(root.resolve(".git"))
                && visible.stream().allMatch(entry -> Files.isDirectory(entry) || OWN_FILES.contains(nameOf(entry)))
                && (visible.isEmpty() || visible.stream().map(StoreRoot::nameOf).anyMatch(FIRST_WRITTEN::contains));
    }

    private static String nameOf(Path entry) {
        return entry.getFileName().toString();
    }
}
