package io.trialgate.cli;

import com.google.common.io.MoreFiles;
import io.trialgate.runtime.Pile;
import io.trialgate.support.io.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** A review sheet on disk, with the folder of attachments beside it. */
record SheetFile(Path path) {
    /** The names that Trialgate gives its copies of attachments. */
    private static final Pattern COPY = Pattern.compile("[0-9a-f]{12}\\.[a-z]{3,4}");

    Path attachments() {
        return path.resolveSibling(MoreFiles.getNameWithoutExtension(path) + "-attachments");
    }

    void write(Pile pile) {
        OutputFile.write(path, out -> {
            deleteEarlierCopies();
            pile.writeCsv(out, attachments());
        });
    }

    /** The folder is sent with the sheet, and an earlier sheet of that name may have had holdouts or cases since purged. */
    private void deleteEarlierCopies() throws IOException {
        if (!Files.isDirectory(attachments())) {
            return;
        }
        for (Path file : MoreFiles.listFiles(attachments())) {
            if (COPY.matcher(String.valueOf(file.getFileName())).matches()) {
                Files.delete(file);
            }
        }
        if (MoreFiles.listFiles(attachments()).isEmpty()) {
            Files.delete(attachments());
        }
    }
}
