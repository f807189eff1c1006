package io.trialgate.ports;

import io.trialgate.domain.value.Spec;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * Reads a file of labels, ratings or verdicts as rows, whichever format it was saved in. It has no provider, since
 * nothing chooses between readers: list the one that is installed under this interface's name. Thread-safe.
 */
public interface RowReader {
    /**
     * Hands over the rows in order, on the calling thread. Each is an object that knows its file and line; a table's
     * cells are text, empty ones too. Empty rows are left out, and one that cannot be read goes to {@code problems}.
     *
     * @param columns the names to look for, ignoring case and outer spaces. A row has those that were found, spelt as
     *     they are here, and no others. With no names, a row has all its columns, and a table's first row is its header
     * @throws InvalidInputException if the file cannot be read, or has rows but none of the columns
     */
    void read(Path file, List<String> columns, Problems problems, Consumer<Spec> row);

    /**
     * Reads with the installed reader. To refuse a row, {@code row} throws an {@link IllegalArgumentException}, whose
     * message is reported at that line; reading goes on, so that the user sees the mistakes together.
     *
     * @return what the user should be warned of, such as lines above a table's header that were ignored
     * @throws InvalidInputException at the end, if any row was refused or could not be read
     */
    static List<String> read(Plugins plugins, Path file, List<String> columns, Consumer<Spec> row) {
        RowReader reader = plugins.service(RowReader.class, "reading " + file);
        Problems problems = new Problems();

        try {
            reader.read(file, columns, problems, each -> {
                try {
                    row.accept(each);
                } catch (IllegalArgumentException e) {
                    problems.add(each.location(), String.valueOf(e.getMessage()));
                }
            });
        } catch (InvalidInputException e) {
            problems.addAll(e);
        }
        problems.check();
        return problems.warnings();
    }
}
