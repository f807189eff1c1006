package io.trialgate.adapters.file.cases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes a workbook from its XML. Style 1 is struck through, 2 is a date, 3 has three digits, and 4 commas. */
final class SampleWorkbook {
    private static final String STYLES = """
            <styleSheet><numFmts><numFmt numFmtId='164' formatCode='000'/></numFmts>
            <fonts><font><strike val='0'/></font><font><strike/></font></fonts>
            <cellStyleXfs><xf numFmtId='9'/></cellStyleXfs>
            <cellXfs><xf/><xf fontId='1'/><xf numFmtId='14'/><xf numFmtId='164'/><xf numFmtId='3'/></cellXfs></styleSheet>""";

    private final Map<String, String> parts = new LinkedHashMap<>();
    private String links = link("styles", "styles.xml") + link("sharedStrings", "/xl/strings.xml");
    private String sheets = "";
    private String settings = "";

    SampleWorkbook() {
        part("_rels/.rels", "<Relationships>" + link("officeDocument", "xl/workbook.xml") + "</Relationships>");
        part("xl/styles.xml", STYLES);
        strings("");
    }

    /** Each row is its cells with '|' between them. A cell that starts with '<' is XML, and any other is text. */
    static String rows(String... rows) {
        return Arrays.stream(rows)
                .map(row -> Arrays.stream(row.split("\\|", -1))
                        .map(cell -> cell.startsWith("<") ? cell : "<c t='inlineStr'><is><t>" + cell + "</t></is></c>")
                        .collect(joining("", "<row>", "</row>")))
                .collect(joining());
    }

    SampleWorkbook sheet(String name, String xml) {
        return sheet(name, "visible", xml);
    }

    SampleWorkbook sheet(String name, String state, String xml) {
        String file = "sheet" + parts.size() + ".xml";
        sheets += "<sheet name='" + name + "' state='" + state + "' r:id='" + file + "'/>";
        links += link("worksheet", file);
        return part("xl/" + file, "<worksheet>" + xml + "</worksheet>");
    }

    SampleWorkbook strings(String xml) {
        return part("xl/strings.xml", "<sst>" + xml + "</sst>");
    }

    SampleWorkbook settings(String xml) {
        settings = xml;
        return this;
    }

    SampleWorkbook part(String name, String xml) {
        parts.put(name, xml);
        return this;
    }

    Path write(Path file) throws IOException {
        part("xl/workbook.xml", "<workbook xmlns:r='r'>" + settings + "<sheets>" + sheets + "</sheets></workbook>");
        part("xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        }
        return file;
    }

    private static String link(String type, String target) {
        return "<Relationship Id='" + target + "' Type='relationships/" + type + "' Target='" + target + "'/>";
    }
}
