package io.trialgate.adapters.agent.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import io.trialgate.ports.TargetParts;
import io.trialgate.support.io.GeneratedFiles;
import io.trialgate.support.io.RealPaths;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Finds what a program is made of: the files that its command names, the source files beside them, and its settings. */
final class ProgramParts {
    private final Path home;
    private final Set<Path> skipped;
    private final Map<String, Path> files = new HashMap<>();
    private final Set<Path> searched = new HashSet<>();
    private final List<String> notes = new ArrayList<>();
    private boolean holdsCode;

    private ProgramParts(Path home, Set<Path> skipped) {
        this.home = home;
        this.skipped = skipped;
    }

    /** A {@code skipped} file or folder is a part all the same if the code imports it. */
    static TargetParts of(Program program, Set<Path> skipped) {
        ProgramParts parts = new ProgramParts(program.folder(), skipped);
        NamedFiles named = new NamedFiles(program.written(), program.folder());
        named.files.forEach(parts::addNamed);
        named.sourceFolders.forEach(folder -> parts.addSources(folder, parts.home.resolve(folder)));
        named.classFolders.forEach(folder -> parts.add(folder, parts.home.resolve(folder), SourceFolder::isCompiled));
        Set<Path> imported = Imports.among(skipped, parts.files.values());
        if (!imported.isEmpty()) {
            return of(program, Sets.difference(skipped, imported).immutableCopy());
        }
        return new TargetParts(parts.files, program.settings(), parts.holdsCode && parts.notes.isEmpty(), parts.notes);
    }

    /**
     * The code that a command itself names, in a fixed order. The sources beside it are left out, as they may be another
     * program's, and so is the eval's own folder.
     */
    static Set<Path> namedCode(Program program) throws IOException {
        Path home = program.folder();
        NamedFiles named = new NamedFiles(program.written(), home);
        Set<Path> code = new TreeSet<>();
        named.files.stream().map(home::resolve).filter(ProgramParts::isCode).forEach(code::add);
        for (Path written : Iterables.concat(named.modules, named.sourceFolders, named.classFolders)) {
            Path path = home.resolve(written);
            if (!RealPaths.of(home).startsWith(RealPaths.of(path))) {
                SourceFolder.list(
                                path,
                                named.classFolders.contains(written)
                                        ? SourceFolder::isCompiled
                                        : SourceFolder::isSource,
                                Set.of())
                        .forEach(file -> code.add(path.resolve(file)));
            }
        }
        return code;
    }

    private static boolean isScript(Path file) {
        return SourceFolder.isSource(file) || start(file).startsWith("#!");
    }

    private static boolean isCode(Path file) {
        // The headers of a native program on Linux and on macOS.
        return isScript(file)
                || SourceFolder.isCompiled(file)
                || List.of("\177ELF", "\317\372\355\376").contains(start(file));
    }

    private static String start(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(4), ISO_8859_1);
        } catch (IOException unreadable) {
            return "";
        }
    }

    private static boolean isOwnOutput(Path file) {
        try {
            return GeneratedFiles.isOutput(file);
        } catch (IOException unreadable) {
            return false;
        }
    }

    private void addNamed(Path written) {
        Path file = RealPaths.of(home.resolve(written));
        if (isOwnOutput(file)) {
            return;
        }
        put(written, file);
        holdsCode |= isCode(file);
        if (isScript(file)) {
            addSources(requireNonNullElse(written.getParent(), Path.of("")), requireNonNull(file.getParent()));
        }
    }

    private void addSources(Path written, Path folder) {
        if (searched.add(RealPaths.of(folder))) {
            add(written, folder, SourceFolder::isSource);
        }
    }

    private void add(Path written, Path folder, Predicate<Path> wanted) {
        try {
            List<Path> found = SourceFolder.list(folder, wanted, skipped);
            found.forEach(file -> put(written.resolve(file), folder.resolve(file)));
            holdsCode |= !found.isEmpty();
        } catch (IOException e) {
            notes.add("the code in " + folder + " is not in the target's digest, since " + e.getMessage()
                    + "; give the program a folder of its own, or list its code under 'files'");
        }
    }

    private void put(Path name, Path file) {
        files.put(name.toString().replace(File.separatorChar, '/'), file);
    }
}
