package io.trialgate.adapters.file.rows;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.adapters.file.text.TextFile;
import io.trialgate.adapters.file.yaml.Yaml;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Rows that can be read any number of times. */
public interface RowSource {
    /**
     * Starts from the first row.
     *
     * @param known tells the names of columns from other text, to find a table's header
     * @throws InvalidInputException if nothing can be read
     */
    Rows open(Predicate<String> known, Problems problems);

    static RowSource inline(Spec list) {
        return (known, problems) -> new SpecRows(list);
    }

    /**
     * The rows of a file, whose extension tells its format. {@code results.json#runs} names one of an object's lists.
     *
     * @param found is told the file's own path, without the name of a list
     * @throws IllegalArgumentException if there is no such file or format
     */
    static RowSource of(Path written, Charset encoding, Consumer<Path> found) {
        Path path = fileOf(written);
        String list = written.toString().substring(path.toString().length()).replaceFirst("^#/?", "");
        if (!Files.isRegularFile(path)) {
            throw new IllegalArgumentException(
                    "cannot read " + path + ": " + (Files.exists(path) ? "it is not a file" : "there is no such file"));
        }
        found.accept(path);
        return inFormat(new TextFile(path, encoding), list);
    }

    /** The path without the name of a list. */
    static Path fileOf(Path written) {
        int hash = written.toString().lastIndexOf('#');
        if (hash <= 0 || Files.exists(written)) {
            return written;
        }
        Path file = written.getFileSystem().getPath(written.toString().substring(0, hash));
        return Files.isRegularFile(file) ? file : written;
    }

    private static RowSource inFormat(TextFile file, String list) {
        String name = file.path().toString();
        String extension = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        checkArgument(
                list.isEmpty() || Set.of("json", "yaml", "yml").contains(extension),
                "'#' names a list only in a JSON or YAML file");
        return switch (extension) {
            case "jsonl", "ndjson" -> (known, problems) -> JsonLines.open(file, known, problems);
            case "json" -> (known, problems) -> new JsonRows(file, list, known);
            case "csv" -> (known, problems) -> CsvRows.open(file, ',', known, problems);
            case "tsv" -> (known, problems) -> CsvRows.open(file, '\t', known, problems);
            case "yaml", "yml" -> (known, problems) -> SpecRows.within(Yaml.read(file), list);
            default ->
                throw new IllegalArgumentException("the name " + name + " tells no known format; use .jsonl,"
                        + " .ndjson, .json, .csv, .tsv or .yaml, and save a workbook as CSV");
        };
    }
}
