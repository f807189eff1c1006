package io.trialgate.cli;

import com.google.common.io.MoreFiles;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Pile;
import io.trialgate.support.io.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** A review sheet on disk, with the folder of attachments beside it. */
record SheetFile(Path path) {
    /** The names that Trialgate gives its copies of attachments. */
    private static final Pattern COPY = Pattern.compile("[0-9a-f]{12}\\.[a-z]{3,4}");

    private static final Set<String> OTHER_WORKBOOKS = Set.of("xls", "xlsm", "xlsb", "ods", "numbers");

    Path attachments() {
        return path.resolveSibling(MoreFiles.getNameWithoutExtension(path) + "-attachments");
    }

    /** Writes a workbook if the name ends in .xlsx, and otherwise CSV. */
    void write(Pile pile) {
        String extension = MoreFiles.getFileExtension(path).toLowerCase(Locale.ROOT);
        if (OTHER_WORKBOOKS.contains(extension)) {
            throw new InvalidInputException(
                    "a sheet is not written as ." + extension + "; end its name in .xlsx or .csv");
        }
        try {
            deleteEarlierCopies();
        } catch (IOException e) {
            throw OutputFile.failure(path, e);
        }
        if (extension.equals("xlsx")) {
            OutputFile.writeBytes(path, out -> pile.writeWorkbook(out, attachments()));
        } else {
            OutputFile.write(path, out -> pile.writeCsv(out, attachments()));
        }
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
