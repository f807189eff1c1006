package io.trialgate.adapters.agent.command;

import io.trialgate.adapters.agent.fixture.TempFolders;
import io.trialgate.ports.Failure;
import io.trialgate.ports.TextFiles;
import io.trialgate.support.io.RealPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/**
 * Starts a program under bubblewrap with the machine as it is, except that some files and folders are empty. They are
 * empty and not forbidden, so that a program which reads its whole folder still works.
 */
final class FileHidingLauncher implements Launcher {
    // With these two capabilities, root could take a cover away, or look past it through another process.
    private static final List<String> WHOLE_MACHINE =
            List.of("--dev-bind", "/", "/", "--cap-drop", "CAP_SYS_ADMIN", "--cap-drop", "CAP_SYS_PTRACE");

    private static @Nullable Path emptyFile;

    private final Bubblewrap bubblewrap;
    private final SortedSet<Path> covered;

    private FileHidingLauncher(Bubblewrap bubblewrap, SortedSet<Path> covered) {
        this.bubblewrap = bubblewrap;
        this.covered = covered;
    }

    /** Starts bubblewrap once as a test, and throws if this machine cannot cover the files. */
    static FileHidingLauncher around(Program program, Set<Path> hidden) throws Failure {
        FileHidingLauncher launcher =
                new FileHidingLauncher(Bubblewrap.find(program), HiddenPaths.of(hidden, program.folder()));
        if (launcher.covered.stream().anyMatch(RealPaths.of(program.folder())::startsWith)) {
            throw Failure.environment("the eval lies inside its own store or fixture; keep it in a folder of its own");
        }
        launcher.bubblewrap.verify(launcher);
        return launcher;
    }

    /** Like {@link #around}, but starts the program as it is where the files cannot be covered. */
    static Launcher wherePossible(Program program, Set<Path> hidden) {
        try {
            return around(program, hidden);
        } catch (Failure notOnThisMachine) {
            return Launcher.plain(program);
        }
    }

    /** Checks the disk on each call, since the store is made only when the run starts. */
    @Override
    public Launch launch(List<String> command, Path directory, Optional<Path> workdir) throws Failure {
        List<String> options = new ArrayList<>(WHOLE_MACHINE);
        for (Path path : covered) {
            if (Files.isDirectory(path)) {
                Collections.addAll(options, "--tmpfs", path.toString());
            } else if (Files.isRegularFile(path)) {
                Collections.addAll(options, "--ro-bind", emptyFile().toString(), path.toString());
            }
        }
        workdir.map(RealPaths::of)
                .filter(this::mounts)
                .ifPresent(own -> Collections.addAll(options, "--bind", own.toString(), own.toString()));
        Collections.addAll(options, "--chdir", RealPaths.of(directory).toString());
        return bubblewrap.launch(options, command, directory);
    }

    @Override
    public boolean mounts(Path workdir) {
        return covered.stream().anyMatch(RealPaths.of(workdir)::startsWith);
    }

    /** It is made again if it is gone, since a worker can outlive its temporary files. */
    private static synchronized Path emptyFile() throws Failure {
        if (emptyFile == null || !Files.exists(emptyFile)) {
            try {
                // The folder is removed when the JVM stops.
                Path folder = new TempFolders(Path.of(System.getProperty("java.io.tmpdir"))).newFolder();
                emptyFile = Files.createFile(folder.resolve("empty"));
            } catch (IOException e) {
                throw Failure.environment("a temporary file could not be made: " + TextFiles.cause(e));
            }
        }
        return emptyFile;
    }
}
