package io.trialgate.adapters.file.workbook;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** An open workbook, from which one sheet is read. Whatever is wrong with it is an {@link InvalidInputException}. */
public final class Workbook implements AutoCloseable {
    private static final int SHEET_MB = 500;
    private static final int SHARED_STRINGS_MB = 100;
    private static final int MAX_SHEETS = 1000;
    private static final int MAX_LINES_OF_NOTES = 50;

    private final Location location;
    private final Archive archive;
    private final List<Tab> tabs = new ArrayList<>();

    private record Tab(String name, boolean hidden, String part) {}

    private enum Content {
        NOTHING,
        /** A few lines of one cell each, none of which names a column, as on a sheet of instructions. */
        NOTES,
        TABLE
    }

    public Workbook(Path file) {
        location = new Location(file.toString(), 0);
        archive = Archive.open(file);
    }

    /**
     * Opens the sheet of that name, in any letter case; for an empty name, the only visible sheet that holds a table.
     *
     * @param known tells the names of columns from other text
     */
    public Sheet sheet(String name, Predicate<String> known, Problems problems) {
        try {
            CellReader reader = readContents();
            Tab tab = name.isEmpty() ? onlyTable(reader, known, problems) : named(name);
            return new Sheet(sourceOf(tab), xmlOf(tab), reader, new MergedCells(xmlOf(tab)));
        } catch (IllegalArgumentException e) {
            throw unreadable(location, e);
        }
    }

    static InvalidInputException unreadable(Location location, IllegalArgumentException cause) {
        String reason = cause instanceof NumberFormatException ? "a number in it is damaged" : cause.getMessage();
        return new InvalidInputException(
                location, "this workbook cannot be read: " + reason + "; save it again, or save the sheet as CSV");
    }

    private CellReader readContents() {
        String main = archive.links("").values().stream()
                .filter(link -> link.type().equals("officeDocument"))
                .map(Archive.Link::part)
                .filter(part -> part.endsWith(".xml"))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(
                        location, "this is not an Excel workbook, despite its name; open it, and save it as .xlsx"));
        Map<String, Archive.Link> links = archive.links(main);

        boolean from1904 = false;
        boolean uncalculated = false;
        for (XmlPart xml = archive.part(main, Archive.SMALL_PART_MB); xml.next(); ) {
            switch (xml.name()) {
                case "workbookPr" -> from1904 |= xml.flag("date1904", false);
                case "calcPr" -> uncalculated = xml.flag("fullCalcOnLoad", false);
                case "sheet" -> addTab(xml, links);
                default -> {}
            }
        }
        CellReader reader = new CellReader(new SharedStrings(), new Styles(from1904), uncalculated);
        for (Archive.Link link : links.values()) {
            if (link.type().equals("styles")) {
                reader.styles().read(archive.part(link.part(), Archive.SMALL_PART_MB));
            } else if (link.type().equals("sharedStrings")) {
                reader.strings().read(archive.part(link.part(), SHARED_STRINGS_MB));
            }
        }
        return reader;
    }

    private void addTab(XmlPart xml, Map<String, Archive.Link> links) {
        Archive.Link link = links.get(xml.attribute("id"));
        if (link == null) {
            // Excel lists a module of macros as a sheet with no link.
            checkArgument(xml.attribute("id").isEmpty(), "a sheet is missing");
        } else if (link.type().equals("worksheet")) {
            checkArgument(tabs.size() < MAX_SHEETS, "it has more than the limit of 1,000 sheets");
            boolean hidden = !xml.attribute("state").matches("|visible");
            tabs.add(new Tab(RichText.unescape(xml.attribute("name")), hidden, link.part()));
        }
    }

    private Tab named(String name) {
        return tabs.stream()
                .filter(tab -> tab.name.strip().equalsIgnoreCase(name.strip()))
                .reduce((first, other) -> other.name.equals(name) ? other : first)
                .orElseThrow(() -> new InvalidInputException(
                        location, "no sheet is named " + Words.quote(name) + "; the sheets are " + names(tabs)));
    }

    private Tab onlyTable(CellReader reader, Predicate<String> known, Problems problems) {
        Map<Tab, Content> contents = new HashMap<>();
        tabs.forEach(tab -> contents.put(tab, contentOf(tab, reader, known)));
        List<Tab> filled = tabs.stream()
                .filter(tab -> contents.get(tab) != Content.NOTHING)
                .toList();
        List<Tab> visible = filled.stream().filter(tab -> !tab.hidden).toList();
        List<Tab> tables = visible.stream()
                .filter(tab -> contents.get(tab) == Content.TABLE)
                .toList();
        List<Tab> candidates = tables.isEmpty() ? visible : tables;
        if (filled.isEmpty()) {
            throw new InvalidInputException(location, "no sheet of this workbook holds anything");
        } else if (candidates.size() != 1) {
            throw new InvalidInputException(
                    location,
                    "say which sheet to read, as in " + sourceOf((candidates.isEmpty() ? filled : candidates).get(0))
                            + "; those that hold something are " + names(filled));
        }
        Tab only = candidates.get(0);
        if (filled.size() > 1) {
            problems.warn(
                    location,
                    "of the sheets " + names(filled) + ", only '" + only.name + "' is read; to say so, write "
                            + sourceOf(only));
        }
        return only;
    }

    private Content contentOf(Tab tab, CellReader reader, Predicate<String> known) {
        int lines = 0;
        int inRow = 0;
        for (XmlPart xml = xmlOf(tab); xml.next(); ) {
            inRow = xml.is("row") ? 0 : inRow;
            String text = xml.is("c") ? reader.read(xml, 0).text().strip() : "";
            if (!text.isEmpty() && (++inRow > 1 || ++lines > MAX_LINES_OF_NOTES || known.test(text))) {
                return Content.TABLE;
            }
        }
        return lines == 0 ? Content.NOTHING : Content.NOTES;
    }

    private XmlPart xmlOf(Tab tab) {
        return archive.part(tab.part, SHEET_MB);
    }

    private String sourceOf(Tab tab) {
        return location.source() + "#" + tab.name;
    }

    private static String names(List<Tab> tabs) {
        return Words.shorten(
                tabs.stream()
                        .map(tab -> "'" + tab.name + "'" + (tab.hidden ? " (hidden)" : ""))
                        .collect(joining(", ")),
                500);
    }

    @Override
    public void close() {
        archive.close();
    }
}
