package io.trialgate.adapters.agent.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds which files a program's code imports, by the words in the paths that it names. */
final class Imports {
    /** The one group that matches holds the paths of what is imported, in Python, JavaScript, Ruby, Rust, C or a shell. */
    private static final Pattern IMPORT = Pattern.compile(String.join(
            "|",
            "^\\s*+from\\s++(\\.++\\s++import\\s.*|[\\w.]++(?=\\s++import\\s))",
            "^\\s*+import\\s++([\\w., ]++);?$",
            "\\b(?:from|require\\w*+|import|include|source)\\s*+\\(?[\"'`]([^\"'`]++)",
            "^\\s*+(?:use|mod)\\s++([\\w:]++)[^;]*+;",
            "(?:^|[;&])\\s*+(?:source|\\.)\\s++([^;&]++)"));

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
                lines.flatMap(line ->
                                IMPORT.matcher(line.replaceFirst(" +#.*", "")).results())
                        .flatMap(Imports::groups)
                        .flatMap(BETWEEN_WORDS::splitAsStream)
                        .forEach(words::add);
            } catch (IOException unreadable) {
                // Hashing the file reports this.
            }
        }
        importable.removeIf(path -> !words.contains(MoreFiles.getNameWithoutExtension(path)));
        return importable;
    }

    private static Stream<String> groups(MatchResult match) {
        return IntStream.rangeClosed(1, match.groupCount())
                .mapToObj(match::group)
                .filter(Objects::nonNull);
    }
}
