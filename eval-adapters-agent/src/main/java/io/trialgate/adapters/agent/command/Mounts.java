package io.trialgate.adapters.agent.command;

import io.trialgate.ports.Failure;
import io.trialgate.support.io.RealPaths;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The files of a sandbox, as bubblewrap's arguments. All is read-only, secrets are covered, and the folders that hold
 * other attempts' files and daemons' sockets are empty but for the entries that the program lives in.
 */
final class Mounts {
    private static final Path TMP = RealPaths.of(Path.of("/tmp"));

    private final Path folder;
    private final SortedSet<Path> emptied;
    private final SortedSet<Path> kept = new TreeSet<>();
    private final SortedSet<Path> secrets;

    private Mounts(Path folder, SortedSet<Path> secrets) {
        this.folder = folder;
        this.secrets = secrets;
        emptied = Stream.of(TMP, Path.of("/run"), Path.of(System.getProperty("java.io.tmpdir")))
                .filter(Files::isDirectory)
                .map(RealPaths::of)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** @throws Failure if the eval's own folder would have to be hidden */
    static Mounts of(Program program, SortedSet<Path> secrets) throws Failure {
        Mounts mounts = new Mounts(RealPaths.of(program.folder()), secrets);
        if (mounts.emptied.contains(mounts.folder) || secrets.stream().anyMatch(mounts.folder::startsWith)) {
            throw Failure.environment("it would hide all of " + mounts.folder + ", where the program starts; keep the"
                    + " eval in a folder of its own, outside the store and the fixtures");
        }
        Stream<Path> named = program.command().stream()
                .map(program::beside)
                .filter(File::exists)
                .map(File::toPath);
        // Code needs what lies around it, such as its libraries. The system's neighbours in /run are sockets.
        spellings(Stream.concat(Stream.of(mounts.folder), named))
                .flatMap(mounts::topEntries)
                .forEach(mounts::keep);
        spellings(Stream.concat(program.pathFolders(), Stream.of(Path.of("/etc/resolv.conf"))))
                .forEach(mounts::keep);
        return mounts;
    }

    private static Stream<Path> spellings(Stream<Path> paths) {
        return paths.filter(Files::exists).flatMap(path -> Stream.of(path.normalize(), RealPaths.of(path)));
    }

    /** The entry of each emptied folder that holds the path. */
    private Stream<Path> topEntries(Path path) {
        return emptied.stream()
                .filter(empty -> path.startsWith(empty) && !path.equals(empty))
                .map(empty -> empty.resolve(path.getName(empty.getNameCount())));
    }

    private void keep(Path path) {
        boolean covered = topEntries(path)
                .anyMatch(top -> kept.stream().noneMatch(entry -> entry.startsWith(top) && path.startsWith(entry)));
        if (covered && secrets.stream().noneMatch(path::startsWith)) {
            kept.add(path);
        }
    }

    /** Checks the disk on each call, since the store is made only when the run starts. */
    List<String> arguments(Optional<Path> workdir, Optional<Path> attachments) {
        // A later mount covers an earlier one, and a folder sorts before what it holds.
        SortedMap<Path, List<String>> mounts = new TreeMap<>();
        List<Path> sealed = new ArrayList<>();
        kept.forEach(entry -> mounts.put(entry, restored(entry)));
        emptied.forEach(empty -> mounts.put(empty, List.of("--tmpfs")));
        emptied.stream().filter(empty -> !empty.equals(TMP)).forEach(sealed::add);
        for (Path secret : secrets) {
            if (Files.isDirectory(secret)) {
                mounts.put(secret, List.of("--tmpfs"));
                sealed.add(secret);
            } else if (Files.exists(secret)) {
                // Such a mount allows no devices, so opening the file fails.
                mounts.put(secret, List.of("--ro-bind", "/dev/null"));
            }
        }
        attachments.ifPresent(own -> mounts.put(own, List.of("--ro-bind", own.toString())));
        workdir.map(RealPaths::of).ifPresent(own -> mounts.put(own, List.of("--bind", own.toString())));

        List<String> arguments = new ArrayList<>(List.of("--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"));
        mounts.forEach((place, mount) -> {
            arguments.addAll(mount);
            arguments.add(place.toString());
        });
        sealed.forEach(place -> Collections.addAll(arguments, "--remount-ro", place.toString()));
        Collections.addAll(arguments, "--chdir", folder.toString());
        return arguments;
    }

    /** A link stays a link: mounted, it would show its folder a second time, with no secret covered. */
    private static List<String> restored(Path entry) {
        Path real = RealPaths.of(entry);
        return List.of(real.equals(entry) ? "--ro-bind-try" : "--symlink", real.toString());
    }
}
