package io.trialgate.adapters.agent.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds which files a program's code imports, by the words on its lines of import. In doubt, a file counts as imported. */
final class Imports {
    private static final Pattern IMPORT_LINE = Pattern.compile(
            "^\\s*+(?:import|from|use|mod|source|\\.|#include)\\s|\\b(?:require|import|include|source)\\w*+\\s*+\\(?[\"'`]|\\bfrom\\s++[\"']|[;&]\\s*+(?:source|\\.)\\s");
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\w-]++");

    private Imports() {}

    /** Those of the {@code candidates}, source files or folders, that any of {@code code} names in an import. */
    static Set<Path> among(Set<Path> candidates, Collection<Path> code) {
        Set<Path> importable = candidates.stream()
                .filter(path -> SourceFolder.isSource(path) || Files.isDirectory(path))
                .collect(Collectors.toSet());
        Set<String> words = new HashSet<>();
        for (Path file : importable.isEmpty() ? Set.<Path>of() : code) {
            try (Stream<String> lines = SourceFolder.isSource(file) ? Files.lines(file, ISO_8859_1) : Stream.empty()) {
                lines.filter(IMPORT_LINE.asPredicate())
                        .flatMap(BETWEEN_WORDS::splitAsStream)
                        .forEach(words::add);
            } catch (IOException unreadable) {
                // Hashing the file reports this.
            }
        }
        importable.removeIf(path -> !words.contains(MoreFiles.getNameWithoutExtension(path)));
        return importable;
    }
}
