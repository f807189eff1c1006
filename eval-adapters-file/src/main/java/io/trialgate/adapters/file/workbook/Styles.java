package io.trialgate.adapters.file.workbook;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The two parts of each cell style that bear on a cell's meaning: its number format, and whether it is struck through. */
final class Styles {
    private static final Style PLAIN = new Style(0, 0);

    private final boolean from1904;
    private final List<Style> styles = new ArrayList<>();
    private final Map<Integer, String> codes = new HashMap<>();
    private final Map<Integer, CellFormat> formats = new HashMap<>();
    private final BitSet struckFonts = new BitSet();

    private record Style(int format, int font) {}

    Styles(boolean from1904) {
        this.from1904 = from1904;
    }

    /** Elements of the same names stand in other sections, for named styles and conditional formats. */
    void read(XmlPart xml) {
        String section = "";
        int fonts = 0;
        while (xml.next()) {
            section = xml.depth() == 2 ? xml.name() : section;
            switch (section + "/" + xml.name()) {
                case "numFmts/numFmt" -> codes.put(xml.number("numFmtId", -1), xml.attribute("formatCode"));
                case "fonts/font" -> fonts++;
                case "fonts/strike" -> struckFonts.set(Math.max(0, fonts - 1), xml.flag("val", true));
                case "cellXfs/xf" ->
                    styles.add(new Style(xml.number("numFmtId", 0), Math.max(0, xml.number("fontId", 0))));
                default -> {}
            }
        }
    }

    CellFormat format(int style) {
        return formats.computeIfAbsent(
                get(style).format, id -> CellFormat.of(codes.getOrDefault(id, builtIn(id)), from1904));
    }

    boolean isStruck(int style) {
        return struckFonts.get(get(style).font);
    }

    private Style get(int style) {
        checkArgument(style >= 0 && style < Math.max(1, styles.size()), "a cell refers to a style that is missing");
        return styles.isEmpty() ? PLAIN : styles.get(style);
    }

    /** The formats that a workbook need not spell out (ECMA-376, 18.8.30). A date's code says only which parts it shows. */
    private static String builtIn(int id) {
        return switch (id) {
            case 0, 49 -> "General";
            case 1 -> "0";
            case 2 -> "0.00";
            case 3, 37, 38, 41 -> "#,##0";
            case 4, 39, 40, 43 -> "#,##0.00";
            case 9 -> "0%";
            case 10 -> "0.00%";
            case 11 -> "0.00E+00";
            case 48 -> "##0.0E+0";
            case 12, 13 -> "# ?/?";
            case 14, 15, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58 -> "yyyy-mm-dd";
            case 16, 56 -> "d-mmm";
            case 17 -> "mmm-yy";
            case 18, 20, 32 -> "h:mm";
            case 19, 21, 33 -> "h:mm:ss";
            case 22 -> "yyyy-mm-dd h:mm";
            case 45 -> "mm:ss";
            case 46 -> "[h]:mm:ss";
            case 47 -> "mm:ss.0";
            // The rest, such as the local currency, depend on the computer that shows them.
            default -> "[regional format " + id + "]";
        };
    }
}
