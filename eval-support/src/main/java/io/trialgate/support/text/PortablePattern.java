package io.trialgate.support.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites a regular expression so that it means the same on every supported JDK. */
final class PortablePattern {
    /**
     * Letters of scripts in which a foreign word or a number stands with no space around it. The literal U+20000 makes
     * the JDK look behind by code points and not by chars.
     */
    private static final String UNSPACED = "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}\\p{IsThai}\\p{IsLao}"
            + "\\p{IsKhmer}\\p{IsMyanmar}ーｰﾞﾟ\\u3099\\u309A\uD840\uDC00]";

    private static final String SPACED = "[\\p{L}\\p{Nd}\\p{Mn}\\p{Mc}_&&[^\\uFE00-\\uFE0F" + UNSPACED + "]]";
    /** The JDK's own boundary knows all letters up to Java 18, and only those of ASCII from Java 19. */
    private static final String BOUNDARY = edgeOf(SPACED) + "|" + edgeOf(UNSPACED);

    /** Quoted text; what came with a later Java or follows its version of Unicode; or any other escape. */
    private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\Q.*?(?:\\\\E|\\z)"
            + "|(\\\\X|\\\\b\\{g\\}|\\\\[pP]\\{Is(?i:Emoji|Extended_?Pictographic)\\w*\\})|\\\\c?.");

    private PortablePattern() {}

    /** Throws an {@link IllegalArgumentException} for a construct that cannot be given one meaning. */
    static String of(String regex) {
        return ESCAPE.matcher(regex).replaceAll(escape -> {
            if (escape.group(1) != null) {
                throw new IllegalArgumentException(
                        escape.group(1)
                                + " does not mean the same on every version of Java; list the characters, as in [\\x{1F300}-\\x{1FAFF}]");
            }
            return Matcher.quoteReplacement(
                    switch (escape.group()) {
                        case "\\b" -> "(?=" + BOUNDARY + ")";
                        case "\\B" -> "(?!" + BOUNDARY + ")";
                        default -> escape.group();
                    });
        });
    }

    private static String edgeOf(String letter) {
        return "(?<=" + letter + ")(?!" + letter + ")|(?<!" + letter + ")(?=" + letter + ")";
    }
}
