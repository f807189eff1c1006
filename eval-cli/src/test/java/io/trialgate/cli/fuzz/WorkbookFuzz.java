package io.trialgate.cli.fuzz;

import static io.trialgate.cli.fuzz.Fuzz.require;
import static io.trialgate.cli.fuzz.Fuzz.scratch;
import static io.trialgate.cli.fuzz.Fuzz.text;

import com.google.common.base.Splitter;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.RowReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** An input is a sheet, its styles and its shared texts, with a bar between them. */
final class WorkbookFuzz implements Fuzz.Parser {
    private static final List<String> PARTS = List.of("sheet", "styles", "sharedStrings");
    private static final String RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

    private final Plugins plugins = Plugins.installed();
    private final Path file = scratch(".xlsx");

    @Override
    public List<String> seeds() {
        String header =
                "<row r='1'><c r='A1' t='s'><v>0</v></c><c r='B1' t='inlineStr'><is><t>label</t></is></c></row>";
        return Stream.of("0.00%", "$#,##0.0;(0)", "yyyy-mm-dd h:mm", "[h]:mm:ss.0", "0.0E+00", "[&gt;5]# ?/?")
                .map(format -> "<worksheet><sheetData>" + header
                        + "<row r='2'><c r='A2' s='1'><v>45000.126</v></c><c r='B2' t='b'><f>1=1</f><v>1</v></c></row>"
                        + "<row r='3' hidden='1'><c r='B3' t='d'><v>2027-03-25</v></c></row></sheetData>"
                        + "<mergeCells><mergeCell ref='A2:A3'/></mergeCells></worksheet>"
                        + "|<styleSheet><numFmts><numFmt numFmtId='164' formatCode='" + format + "'/></numFmts>"
                        + "<fonts><font/><font><strike/></font></fonts>"
                        + "<cellXfs><xf numFmtId='0' fontId='0'/><xf numFmtId='164' fontId='0'/></cellXfs></styleSheet>"
                        + "|<sst><si><r><t>in</t></r><r><t>_x0070_ut</t></r></si></sst>")
                .toList();
    }

    @Override
    public void check(byte[] input) throws IOException {
        List<String> parts = Splitter.on('|').limit(PARTS.size()).splitToList(text(input));
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            add(zip, "_rels/.rels", relations(List.of("workbook")).replace("/workbook'", "/officeDocument'"));
            add(zip, "_rels/workbook.xml.rels", relations(PARTS).replace("/sheet'", "/worksheet'"));
            add(
                    zip,
                    "workbook.xml",
                    "<workbook xmlns:r='" + RELATION + "'><sheets><sheet name='S' r:id='sheet'/></sheets></workbook>");
            for (int i = 0; i < parts.size(); i++) {
                add(zip, PARTS.get(i) + ".xml", parts.get(i));
            }
        }
        try {
            RowReader.read(
                    plugins,
                    file,
                    List.of("input", "label"),
                    row -> require(
                            row.value().fields().values().stream().allMatch(Value::isText), "a cell that is not text"));
        } catch (InvalidInputException refused) {
            require(!refused.problems().isEmpty(), "a refusal with no cause");
        }
    }

    private static String relations(List<String> parts) {
        return parts.stream()
                .map(part ->
                        "<Relationship Id='%s' Type='%s/%s' Target='%s.xml'/>".formatted(part, RELATION, part, part))
                .collect(Collectors.joining("", "<Relationships>", "</Relationships>"));
    }

    private static void add(ZipOutputStream zip, String name, String content) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(content.getBytes(StandardCharsets.UTF_8));
    }
}
