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
     * The rows of a file, whose extension tells its format. {@code results.json#runs} names one of an object's lists,
     * and {@code cases.xlsx#Refunds} one of a workbook's sheets.
     *
     * @param found is told the file's own path, without the name of a list or sheet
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

    /** The path without the name of a list or sheet. */
    static Path fileOf(Path written) {
        String name = written.toString();
        // A sheet's own name may hold a '#'.
        for (int hash = name.lastIndexOf('#');
                hash > 0 && !Files.exists(written);
                hash = name.lastIndexOf('#', hash - 1)) {
            Path file = written.getFileSystem().getPath(name.substring(0, hash));
            if (Files.isRegularFile(file)) {
                return file;
            }
        }
        return written;
    }

    /** True if the file's name says that it is a workbook that can be read. */
    static boolean isWorkbook(Path file) {
        return Set.of("xlsx", "xlsm").contains(extensionOf(file));
    }

    private static String extensionOf(Path file) {
        String name = file.toString();
        return name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    }

    private static RowSource inFormat(TextFile file, String list) {
        if (isWorkbook(file.path())) {
            return (known, problems) -> WorkbookRows.open(file.path(), list, known, problems);
        }
        String name = file.path().toString();
        String extension = extensionOf(file.path());
        checkArgument(
                list.isEmpty() || !Set.of("jsonl", "ndjson", "csv", "tsv").contains(extension),
                "'#' names a list only in a JSON or YAML file, or a sheet in a workbook");
        return switch (extension) {
            case "jsonl", "ndjson" -> (known, problems) -> JsonLines.open(file, known, problems);
            case "json" -> (known, problems) -> new JsonRows(file, list, known);
            case "csv" -> (known, problems) -> CsvRows.open(file, ',', known, problems);
            case "tsv" -> (known, problems) -> CsvRows.open(file, '\t', known, problems);
            case "yaml", "yml" -> (known, problems) -> SpecRows.within(Yaml.read(file), list);
            case "xls", "xlsb", "ods", "numbers" ->
                throw new IllegalArgumentException(
                        name + " is a kind of workbook that is not read; open it, and save or export it as .xlsx");
            case "parquet", "pq" -> throw new IllegalArgumentException(howToConvertParquet(name));
            default ->
                throw new IllegalArgumentException("the name " + name + " tells no known format; use .jsonl,"
                        + " .ndjson, .json, .csv, .tsv, .xlsx or .yaml");
        };
    }

    private static String howToConvertParquet(String name) {
        String converted = name.substring(0, name.lastIndexOf('.')) + ".jsonl";
        return name
                + " is a Parquet file, which is not read; convert it to JSON Lines, as with: duckdb -c \"COPY (FROM '"
                + name + "') TO '" + converted + "'\"";
    }
}
