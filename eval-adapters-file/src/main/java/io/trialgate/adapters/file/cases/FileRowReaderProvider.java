package io.trialgate.adapters.file.cases;

import io.trialgate.ports.Options;
import io.trialgate.ports.RowReader;
import io.trialgate.ports.RowReaderProvider;

/** Reads rows of labels from the formats that cases come in. */
public final class FileRowReaderProvider implements RowReaderProvider {
    @Override
    public String type() {
        return "file";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public RowReader create(Options options) {
        return (file, columns, problems, row) -> new NamedRows(columns, problems, row).read(file);
    }
}
