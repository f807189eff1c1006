package io.trialgate.adapters.file.cases;

import static io.trialgate.adapters.file.cases.SampleWorkbook.rows;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.ports.InvalidInputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkbookTest {
    private static final String HEADER = "input|expected";

    private final SampleWorkbook book = new SampleWorkbook();
    private Folder folder;
    private Path file;

    @BeforeEach
    void makeFolder(@TempDir Path path) {
        folder = new Folder(path);
        file = path.resolve("a.xlsx");
    }

    @Test
    void aColumnGivesTheCluster() throws IOException {
        book.sheet("S", rows("input|expected|cluster", "When?|2029|lease"));
        assertThat(cases(""))
                .containsExactly(Case.builder()
                        .input("When?")
                        .expected("2029")
                        .cluster("lease")
                        .build());
    }

    @Test
    void aWorkbookReadsAsItsCsvDoes() throws IOException {
        List<Case> csv = folder.with("a.csv", "ID,Question,expected\n007,Why?,\"['a', 'b']\"\n8,How?,\n")
                .live("cases: a.csv");
        String header = "|ID| Question |expected";
        book.sheet("S", rows("Our cases", "", header, "|007|Why?|['a', 'b']", "| |", header, "|8|How?"));
        assertThat(cases("")).isEqualTo(csv);
        assertThat(folder.warnings).anyMatch(line -> line.contains("a.xlsx#S:3: this line is read as the header"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <c t='s'><v>0</v></c>                                         | 東京 tower
            <c t='str'><f>A1</f><v>a_x000D_&#10;b _x005F_x000D_</v></c>   | a~b _x000D_
            <c><f>1-1</f><v>0</v></c>                                     | 0
            <c t='b'><v>1</v></c>                                         | TRUE
            <c s='2'><v>46471</v></c>                                     | 2027-03-25
            <c t='d'><v>2027-03-25T00:00:00</v></c>                       | 2027-03-25
            <c r='B2' s='3'><v>7</v></c>                                  | 007
            """)
    void eachKindOfCellIsRead(String cell, String text) throws IOException {
        book.strings("<si><r><t>東京</t></r><r><rPr><b/></rPr><t> tower</t></r><rPh><t>とうきょう</t></rPh></si>");
        book.sheet("S", rows(HEADER, "q|" + cell));
        assertThat(keys("")).containsExactly(text.replace('~', '\n'));
        assertThat(folder.warnings).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <c t='e'><f>1/0</f><v>#DIV/0!</v></c>                                | holds the error #DIV/0!
            <c><f>1+2</f><v/></c>                                                | is a formula whose result was not saved
            <c><f>1+2</f><v>0</v></c>                                            | is a formula whose result was not saved
            <c><v>1.23456789012346E+18</v></c>                                   | is a number of more than 15 digits
            <c s='1'><v>3</v></c>                                                | has text that is struck through
            <c t='inlineStr'><is><r><rPr><strike/></rPr><t>old</t></r></is></c>  | has text that is struck through
            """)
    void anUnusableCellIsRefusedOnlyWhereItIsUsed(String cell, String message) throws IOException {
        book.settings("<calcPr fullCalcOnLoad='1'/>");
        book.sheet("Used", rows(HEADER, "q|" + cell)).sheet("Unused", rows(HEADER + "|remark", "q|a|" + cell));
        assertRefused(() -> cases("#Used"), "a.xlsx#Used:2: cell B2 " + message);
        assertThat(keys("#Unused")).containsExactly("a");
    }

    @Test
    void datesMayCountFrom1904() throws IOException {
        book.settings("<workbookPr date1904='true'/>").sheet("S", rows(HEADER, "q|<c s='2'><v>45009</v></c>"));
        assertThat(keys("")).containsExactly("2027-03-25");
    }

    @Test
    void oneOfSeveralTablesMustBeNamed() throws IOException {
        book.sheet("Q #1", rows(HEADER, "q|a")).sheet("Q #2", rows("Frage|Antwort", "q|b"));
        assertRefused(() -> cases(""), "a.xlsx#Q #1; those that hold something are 'Q #1', 'Q #2'");
        assertRefused(() -> cases("#Q3"), "no sheet is named \"Q3\"; the sheets are 'Q #1', 'Q #2'");
        assertThat(keys("#q #1")).containsExactly("a");
    }

    @Test
    void sheetsThatAreHiddenOrHoldNotesAreSkippedWithAWarning() throws IOException {
        book.sheet("Read me", rows("How to fill this in", "One case a row."))
                .sheet("Old", "hidden", rows(HEADER, "q|old"))
                .sheet("Blank", rows("|"))
                .sheet("Cases", rows(HEADER, "q|new"));
        assertThat(keys("")).containsExactly("new");
        assertThat(folder.warnings)
                .singleElement()
                .asString()
                .contains("'Read me', 'Old' (hidden), 'Cases', only 'Cases'");
        assertThat(keys("#Old")).containsExactly("old");
    }

    @Test
    void whatAPersonMayTakeDifferentlyIsReadWithAWarning() throws IOException {
        String hidden = rows("p|a").replace("<row>", "<row hidden='1'>");
        book.sheet("S", "<col min='2' max='2' hidden='1'/>" + rows(HEADER) + hidden + rows("q|1.200|aside"));
        assertThat(keys("")).containsExactly("a", "1.200");
        assertThat(String.join("\n", folder.warnings))
                .contains("S:1: column B is hidden", "S:2: this row is hidden")
                .contains("S:3: cell C3 has no name");
    }

    @Test
    void aRowOfTotalsIsRefused() throws IOException {
        book.sheet("Word", rows(HEADER, "q|1", "Total|1,250.5"))
                .sheet("Sum", rows(HEADER, "q|1", "Summe|<c><f>SUM(B2:B2)</f><v>1</v></c>", "r|2"))
                .sheet("Table", rows(HEADER + "|x", "q|1", "Ergebnis||<c><f>SUBTOTAL(109,T[x])</f><v>1</v></c>"))
                .sheet("Cases", rows(HEADER, "Total|3", "q|<c><f>SUM(D2:D9)</f><v>4</v></c>", "Total|a noun"));
        assertRefused(() -> cases("#Word"), "Word:3: this last row looks like a row of totals");
        assertRefused(() -> cases("#Sum"), "Sum:3: cell B3 sums up its column");
        assertRefused(() -> cases("#Table"), "Table:3: cell C3 sums up its column");
        assertThat(keys("#Cases")).containsExactly("3", "4", "a noun");
        assertRefused(
                () -> folder.with("a.csv", "input,expected\nq,1\nTOTAL:,1\n").live("cases: a.csv"),
                "a.csv:3: this last row looks like a row of totals");
    }

    @Test
    void aNoteUnderTheTableIsRefused() throws IOException {
        book.sheet("Note", rows(HEADER, "q|a", "", "Checked on Monday")).sheet("Gap", rows(HEADER, "q|a", "", "r|b"));
        assertRefused(() -> cases("#Note"), "Note:4: this row has one cell and follows an empty row");
        assertThat(keys("#Gap")).containsExactly("a", "b");
    }

    @Test
    void aTimeThatMayBeInThousandsIsRefused() throws IOException {
        String header = "id|output|latency_ms";
        book.sheet("Text", rows(header, "1|a|1.200"))
                .sheet("Number", rows(header, "1|1.200|<c><v>1.234</v></c>", "2|a|<c s='4'><v>1200</v></c>"))
                .write(file);
        folder.with("semicolons.csv", "id;output;latency_ms\n1;a;1.200\n")
                .with("commas.csv", "id,output,latency_ms\n1,1.200,1.234\n2,a,1200\n");
        for (String source : List.of("a.xlsx#Text", "semicolons.csv")) {
            assertRefused(
                    () -> folder.recorded("{}", "cases: " + source),
                    ":2: latency_ms: the point in \"1.200\" may mark thousands or decimals; write 1200 or 1.2000");
        }
        assertThat(folder.recorded("{}", "cases: a.xlsx#Number").stream()
                        .map(entry -> entry.recorded())
                        .toList())
                .isEqualTo(folder.recorded("{}", "cases: commas.csv").stream()
                        .map(entry -> entry.recorded())
                        .toList());
    }

    @Test
    void aHeaderOfTwoRowsIsReadOrNamed() throws IOException {
        book.sheet("Groups", rows("Input||Expected", "id|input|expected", "1|q|a"))
                .sheet("Split", rows(HEADER, "|expected", "q|a"))
                .sheet("Merged", rows(HEADER, "|short|long", "q|a|b") + "<mergeCell ref='B1:C1'/>");
        book.sheet("Data", rows("id|" + HEADER, "|Is it?|question"));
        assertThat(keys("#Data")).containsExactly("question");
        assertThat(keys("#Groups")).containsExactly("a");
        assertRefused(() -> cases("#Split"), "Split:2: this looks like a second row of the header");
        assertRefused(() -> cases("#Merged"), "Merged:2: cells B1:C1 put one name over several columns");
    }

    @Test
    void aCellThatIsMergedDownCountsForEachRow() throws IOException {
        book.sheet(
                "S",
                rows("Title", HEADER, "p|a", "q|covered", "|", "r|b")
                        + "<mergeCell ref='B3:B5'/><mergeCell ref='A4:A5'/><mergeCell ref='A1:B1'/>");
        assertThat(keys("")).containsExactly("a", "a", "b");
    }

    @Test
    void otherMergesAreRefused() {
        book.sheet("Across", rows(HEADER, "Refunds") + "<mergeCell ref='A2:B2'/>");
        book.sheet("Header", rows(HEADER, "|short", "q|a") + "<mergeCell ref='A1:A2'/>");
        assertRefused(() -> cases("#Across"), "Across:2: cells A2:B2 are merged across columns");
        assertRefused(() -> cases("#Header"), "Header:2: cells A1:A2 merge the header with this row");
    }

    @Test
    void anEmptyCellIsAnEmptyOutput() throws IOException {
        List<?> csv = folder.with("a.csv", "id,output\n1,\n")
                .recorded("{}", "cases: a.csv")
                .get(0)
                .recorded();
        book.sheet("S", rows("id|output", "1")).write(file);
        assertThat(folder.recorded("{}", "cases: a.xlsx").get(0).recorded()).isEqualTo(csv);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <c t='s'><v>9</v></c>        | S:2: this workbook cannot be read: a cell refers to a text that is missing
            <c><v>1E999999999</v></c>    | a number is out of range
            <c><v>one</v></c>            | a number in it is damaged
            <c r='A2'><v>1</v></c>       | a cell is written twice
            <c r='ZZZZZZZZ2'/>           | a cell is outside the sheet
            <c>                          | is damaged
            """)
    void damageIsRefused(String cell, String message) {
        book.sheet("S", rows(HEADER, "q|" + cell));
        assertRefused(() -> cases(""), message);
    }

    @Test
    void entitiesAreNotResolved() throws IOException {
        Path other = Files.writeString(file.resolveSibling("other.txt"), "other text");
        book.sheet("S", rows(HEADER, "q|<c t='s'><v>0</v></c>"))
                .part(
                        "xl/strings.xml",
                        "<!DOCTYPE sst [<!ENTITY e SYSTEM '" + other.toUri() + "'>]><sst><si><t>&e;</t></si></sst>");
        assertRefused(() -> cases(""), "xl/strings.xml has a DOCTYPE");
    }

    @Test
    void partsAreHeldToTheirLimitsAndTheirStatedSize() throws IOException {
        book.sheet("S", rows(HEADER, "q|a"));
        assertRefused(
                () -> readWithStringsOfSize(101 << 20), "xl/strings.xml unpacks to more than the limit of 100 MB");
        assertRefused(() -> readWithStringsOfSize(5), "xl/strings.xml is damaged");
        book.strings("<si><t>" + "a".repeat(1_000_001) + "</t></si>");
        assertRefused(() -> cases(""), "limit of 1 million characters");
        book.strings("<si/>".repeat(2_000_001));
        assertRefused(() -> cases(""), "limit of 2 million shared strings");
    }

    @Test
    void aFileThatIsNoWorkbookIsNamedForWhatItIs() throws IOException {
        byte[] whole = Files.readAllBytes(book.sheet("S", rows(HEADER, "q|a")).write(file));
        Files.write(file, Arrays.copyOf(whole, whole.length / 2));
        assertRefused(() -> folder.live("cases: a.xlsx"), "damaged or cut short");
        Files.writeString(file, "\u00d0\u00cf\u0011\u00e0", ISO_8859_1);
        assertRefused(() -> folder.live("cases: a.xlsx"), "encrypted, or is an old .xls file");
        assertRefused(() -> folder.with("~$a.xlsx", "a name").live("cases: ~$a.xlsx"), "lock file");
        book.part("_rels/.rels", "<Relationships/>");
        assertRefused(() -> cases(""), "not an Excel workbook");
    }

    /** Changes the size in the ZIP file's directory, which stands 22 bytes before the part's name. */
    private void readWithStringsOfSize(int size) throws IOException {
        byte[] zip = Files.readAllBytes(book.write(file));
        int name = new String(zip, ISO_8859_1).lastIndexOf("xl/strings.xml");
        ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN).putInt(name - 22, size);
        Files.write(file, zip);
        folder.live("cases: a.xlsx");
    }

    private List<Case> cases(String sheet) throws IOException {
        book.write(file);
        return folder.live("cases: 'a.xlsx" + sheet + "'");
    }

    private List<String> keys(String sheet) throws IOException {
        return cases(sheet).stream().map(each -> each.expected().text()).toList();
    }

    private static void assertRefused(ThrowingCallable reading, String message) {
        assertThatThrownBy(reading).isInstanceOf(InvalidInputException.class).hasMessageContaining(message);
    }
}
