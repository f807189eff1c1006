package io.trialgate.adapters.file.cases;

import com.google.common.base.Suppliers;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Problems;
import io.trialgate.support.io.AttachmentPaths;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Reads the attachments of a file's rows, for one pass. Thread-safe. */
final class AttachmentParser {
    private final Supplier<AttachmentPaths> paths;
    private final boolean mapped;
    private final Problems problems;
    private final AtomicBoolean warned = new AtomicBoolean();

    AttachmentParser(FieldMapping mapping, Problems problems) {
        this.paths = Suppliers.memoize(() -> new AttachmentPaths(mapping.folder()));
        this.mapped = mapping.sources().containsKey(Field.ATTACHMENTS);
        this.problems = problems;
    }

    List<Attachment> read(MappedRow row) {
        // Earlier versions ignored a column of this name. They refused such a key in YAML.
        boolean wasIgnored = !mapped && row.row().spec() == null;
        List<Attachment> attachments;
        try {
            attachments = paths.get().read(written(row));
        } catch (IllegalArgumentException e) {
            throw row.refuse(
                    Field.ATTACHMENTS,
                    e.getMessage()
                            + (wasIgnored ? ". To ignore this column, give the suite 'map: {attachments: []}'" : ""));
        }
        if (wasIgnored && !attachments.isEmpty() && !warned.getAndSet(true)) {
            problems.warn(
                    new Location(row.location().source(), 0),
                    "the files in the column 'attachments' go to the target and to judges. To confirm that, give the suite"
                            + " 'map: {attachments: attachments}'; to ignore them, 'map: {attachments: []}'");
        }
        return attachments;
    }

    /** The row's paths, which are relative to its file. */
    List<String> paths(MappedRow row) {
        return paths.get().paths(written(row));
    }

    /** A map may list several columns, each with one path. */
    private static Value written(MappedRow row) {
        Value written = row.get(Field.ATTACHMENTS);
        return row.layout().makesObject(Field.ATTACHMENTS)
                ? Value.list(List.copyOf(written.fields().values()))
                : written;
    }
}
