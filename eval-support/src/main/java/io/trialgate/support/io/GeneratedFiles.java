package io.trialgate.support.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Recognises what Trialgate itself writes, which is no part of any build. It goes by content, since users choose the
 * names, and a baseline is committed and checked out elsewhere.
 */
public final class GeneratedFiles {
    /** The name of a review workbook's sheet, which stays when a spreadsheet program saves it. */
    public static final String REVIEW_SHEET = "Trialgate review";

    /** A workbook's name, or that of the lock file which Excel or LibreOffice keeps beside it while it is open. */
    private static final Pattern WORKBOOK = Pattern.compile("(?i)(?:~\\$|\\.~lock\\.)?(.+\\.xlsx)#?");

    private static final int SHEET_NAMES_WITHIN = 16 << 10;
    private static final int BYTES_READ = 2048;
    private static final String RUN = "\\d{8}-\\d{6}-[0-9a-f]{6}";

    /** How each kind of output begins. */
    private static final Pattern BEGINNING = Pattern.compile("\uFEFF?(?:"
            + String.join(
                    "|",
                    // The pages of report, history and check.
                    "<!doctype html>(?s:.*?)<title>[^<]* · Trialgate</title>",
                    // Reports in Markdown, JUnit XML and CSV.
                    "## [^\\n]+: (?:PASS|FAIL|INCONCLUSIVE|UNGATED)\\b(?s:.*?)\\n(?:- \\*\\*(?i:pass|fail|inconclusive)\\*\\* |\\| Suite \\| Kind )",
                    "<\\?xml [^>]*>\\s*<testsuites [^>]*>\\s*<testsuite name=\"[^\"]* gate\" id=\"" + RUN,
                    header("suite", "case", "trial", "status", "critical", "tags", "reason", "violations"),
                    // A review sheet, also once a spreadsheet has saved it.
                    header("item", "label", "note", "choices", "rubric", "input", "sources"),
                    // A baseline.
                    "\\{\\s*\"format\": ?\\d+,\\s*\"eval\": ?\"[^\"]*\",\\s*\"digests\": ?\\{\\s*\"manifest\"",
                    // What run, show and trials print.
                    "\\S[^\\n]*   run " + RUN + "   manifest ",
                    "\\{\"run\":\"" + RUN + "\"",
                    "\\{\"suite\":\"[^\"]*\",\"case\":\"[^\\n]*?\",\"trial\":\\d+,\"status\":")
            + ")");

    private GeneratedFiles() {}

    public static boolean isStore(Path folder) {
        // A store that is being made has its drafts first, and a restored one may have lost its hidden entries.
        return has(folder, "store.json")
                ? has(folder, ".drafts") || has(folder, "runs")
                : has(folder, ".drafts") && has(folder, ".gitignore");
    }

    /** True for a report, a page, a baseline or a review sheet, and for the file that this process prints to. */
    public static boolean isOutput(Path file) throws IOException {
        Matcher workbook = WORKBOOK.matcher(String.valueOf(file.getFileName()));
        if (workbook.matches() && isReviewWorkbook(file.resolveSibling(workbook.group(1)))) {
            return true;
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] start = in.readNBytes(BYTES_READ);
            return start.length == 0
                    ? isStandardOutput(file)
                    : BEGINNING.matcher(new String(start, UTF_8)).lookingAt();
        }
    }

    private static boolean isReviewWorkbook(Path file) {
        try (ZipFile zip = new ZipFile(file.toFile(), ISO_8859_1)) {
            ZipEntry sheets = zip.getEntry("xl/workbook.xml");
            return sheets != null
                    && new String(zip.getInputStream(sheets).readNBytes(SHEET_NAMES_WITHIN), UTF_8)
                            .contains(" name=\"" + REVIEW_SHEET + "\"");
        } catch (IOException notAWorkbook) {
            return false;
        }
    }

    private static boolean has(Path folder, String entry) {
        return Files.exists(folder.resolve(entry));
    }

    private static boolean isStandardOutput(Path file) {
        try {
            return Files.isSameFile(file, Path.of("/dev/stdout"));
        } catch (IOException noSuchDevice) {
            return false;
        }
    }

    private static String header(String... columns) {
        return "\"?" + String.join("\"?[,;\\t]\"?", columns);
    }
}
