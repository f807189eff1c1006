package io.trialgate.grader.deterministic;

import com.networknt.schema.regex.RegularExpressions;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Translates a pattern from ECMAScript's syntax, which JSON Schema uses, into Java's. */
final class EcmaPattern {
    private static final String SPACE = "\\t-\\r\\p{Zs}\\u2028\\u2029\\uFEFF";
    private static final String BOUNDARY = "(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w)";
    /** The letters whose escapes mean the same in both syntaxes. */
    private static final String SAME_ESCAPES = "dDwWfnrtux";

    private static final String ESCAPE = "\\\\(?:[pPu]\\{[^}]*+\\}|k<[^>]*+>|c[A-Za-z]|.)";
    private static final Pattern IN_CLASS = Pattern.compile("(?s)" + ESCAPE + "|[\\[&]");
    private static final Pattern TOKEN = Pattern.compile(
            "(?s)" + ESCAPE
                    + "|\\[\\^?+(?:[^\\\\\\]]|\\\\.)*+\\]|\\(\\?<(?![=!])[^>]*+>|\\(\\?[A-Za-z-]++|\\{(?!\\d++(?:,\\d*+)?\\})|[.$]");

    /** Java allows fewer characters in a group's name, so groups are named after their place in this list. */
    private final List<String> groupNames = new ArrayList<>();

    private EcmaPattern() {}

    /** Throws an {@link IllegalArgumentException} for a construct that only other syntaxes have. */
    static String toJava(String regex) {
        EcmaPattern translator = new EcmaPattern();
        return TOKEN.matcher(regex).replaceAll(token -> Matcher.quoteReplacement(translator.token(token.group())));
    }

    private String token(String token) {
        if (token.startsWith("(?<")) {
            return "(?<" + groupName(token) + ">";
        }
        if (token.startsWith("\\k<")) {
            return "\\k<" + groupName(token) + ">";
        }
        return switch (token) {
            case "." -> "[^\\n\\r\\u2028\\u2029]";
            case "$" -> "\\z";
            case "{" -> "\\{";
            case "[]" -> "(?!)";
            case "[^]" -> "[\\s\\S]";
            case "\\b" -> "(?=" + BOUNDARY + ")";
            case "\\B" -> "(?!" + BOUNDARY + ")";
            case "(?i" -> "(?iu";
            default ->
                switch (token.charAt(0)) {
                    case '[' -> "[" + IN_CLASS.matcher(token.substring(1)).replaceAll(EcmaPattern::inClass);
                    case '\\' -> escape(token);
                    default -> throw foreign(token + ")");
                };
        };
    }

    private String groupName(String token) {
        String name = token.substring(3, token.length() - 1);
        if (!groupNames.contains(name)) {
            groupNames.add(name);
        }
        return "group" + groupNames.indexOf(name);
    }

    private static String inClass(MatchResult token) {
        return Matcher.quoteReplacement(
                switch (token.group()) {
                    case "[", "&" -> "\\" + token.group();
                    case "\\b" -> "\\x08";
                    default -> escape(token.group());
                });
    }

    private static String escape(String escape) {
        char letter = escape.charAt(1);
        if (escape.length() > 2 && letter == 'c') {
            return "\\x{" + Integer.toHexString(escape.charAt(2) % 32) + "}";
        }
        if (escape.startsWith("{", 2)) {
            return letter == 'u' ? "\\x" + escape.substring(2) : property(escape);
        }
        return switch (letter) {
            case 's' -> "[" + SPACE + "]";
            case 'S' -> "[^" + SPACE + "]";
            case 'v' -> "\\x0B";
            case '0' -> "\\x00";
            default -> {
                if (letter < 0x80 && Character.isLetter(letter) && SAME_ESCAPES.indexOf(letter) < 0) {
                    throw foreign(escape);
                }
                yield escape;
            }
        };
    }

    /** Java wants a category by its short name, and "Is" before a property that is to cover more than ASCII. */
    private static String property(String escape) {
        String property = RegularExpressions.replaceLongformCharacterProperties(
                escape.replaceFirst("\\{(?:General_Category|gc)=", "{"));
        return property.contains("=") ? property : property.replaceFirst("\\{(?!Is)", "{Is");
    }

    private static IllegalArgumentException foreign(String construct) {
        return new IllegalArgumentException(
                "a schema's patterns are ECMAScript's, where " + construct + " is not allowed");
    }
}
