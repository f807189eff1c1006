package io.trialgate.adapters.file.workbook;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text of a cell, less its fonts.
 *
 * @param struck whether some of it is struck through by a font of its own
 */
record RichText(String text, boolean struck) {
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    /** Reads the current element, which is a shared or an inline string. */
    static RichText read(XmlPart xml) {
        StringBuilder text = new StringBuilder();
        boolean runStruck = false;
        boolean struck = false;
        for (int depth = xml.depth(); xml.nextWithin(depth); ) {
            switch (xml.name()) {
                case "r" -> runStruck = false;
                case "strike" -> runStruck = xml.flag("val", true);
                case "t" -> {
                    String run = unescape(xml.text());
                    struck |= runStruck && !run.isBlank();
                    XmlPart.checkLength(text.append(run));
                }
                // A guide to pronunciation, which Japanese Excel keeps beside the text.
                case "rPh" -> xml.text();
                default -> {}
            }
        }
        return new RichText(text.toString(), struck);
    }

    /** Restores the characters that are written as {@code _x000D_}. */
    static String unescape(String text) {
        return text.contains("_x")
                ? ESCAPE.matcher(text)
                        .replaceAll(escape ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))))
                : text;
    }

    Cell cell() {
        return struck ? Cell.ofText(text).struckThrough() : Cell.ofText(text);
    }
}
