package io.trialgate.adapters.file.cases;

import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Problems;
import io.trialgate.ports.RowReader;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Reads rows of labels from the formats that cases come in. Public only for ServiceLoader. */
public final class FileRowReader implements RowReader {
    @Override
    public void read(Path file, List<String> columns, Problems problems, Consumer<Spec> row) {
        new NamedRows(columns, problems, row).read(file);
    }
}
