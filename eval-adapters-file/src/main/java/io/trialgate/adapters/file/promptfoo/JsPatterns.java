package io.trialgate.adapters.file.promptfoo;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Words;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Writes patterns in Java's syntax that match what JavaScript's would. */
final class JsPatterns {
    static final String SPACE = "\\s\\p{Z}\\uFEFF";

    private static final Pattern TEXT_OR_VARIABLE = Pattern.compile("(\\{\\{[^{}]++}})|[^{]++|\\{");
    /** One escape, or one character. */
    private static final Pattern TOKEN = Pattern.compile("(?s)\\\\?.");
    /** Java reads these, and JavaScript does not: inline flags, atomic groups and possessive repeats. */
    private static final Pattern JAVA_ONLY = Pattern.compile("\\(\\?[^:=!<]|[*+?]\\+");

    private JsPatterns() {}

    /** A pattern for exactly this text. Its variables stay, since the regex grader quotes what it fills in. */
    static String literal(String template) {
        return TEXT_OR_VARIABLE
                .matcher(template)
                .results()
                .map(part -> part.group(1) == null ? escaped(part.group()) : part.group())
                .collect(joining());
    }

    private static String escaped(String text) {
        return text.replaceAll("[\\\\.\\[\\]{}()*+?^$|]", "\\\\$0").replace("\n", "\\n");
    }

    static String toJava(String pattern, Spec source) {
        List<String> tokens =
                TOKEN.matcher(pattern).results().map(each -> each.group()).toList();
        StringBuilder java = new StringBuilder();
        boolean inClass = false;
        for (int i = 0; i < tokens.size(); i++) {
            String token = tokens.get(i);
            String ahead = String.join("", tokens.subList(i, Math.min(i + 3, tokens.size())));
            if (token.matches("\\\\[a-zA-Z&&[^bdDsSwWfnrtuxk]]")
                    || (inClass
                            ? token.equals("\\b")
                            : JAVA_ONLY.matcher(ahead).lookingAt() || ahead.matches("\\[\\^?].?"))) {
                throw new Unsupported(
                        source, "JavaScript and Java read " + Words.quote(ahead) + " in a pattern differently");
            }
            java.append(
                    switch (token) {
                        case "\\s" -> inClass ? SPACE : "[" + SPACE + "]";
                        case "\\S" -> "[^" + SPACE + "]";
                        case "\\b" -> wordBoundary(i == 0 ? "" : tokens.get(i - 1), ahead.substring(2));
                        case "$" -> inClass ? token : "\\z";
                        case "[", "&" -> inClass ? "\\" + token : token;
                        default -> token;
                    });
            inClass = inClass ? !token.equals("]") : token.equals("[");
        }
        String result = java.toString().replace("[" + SPACE + "[^" + SPACE + "]]", "[\\s\\S]");
        try {
            return Pattern.compile(result).pattern();
        } catch (PatternSyntaxException e) {
            throw new Unsupported(source, "the pattern cannot be read: " + e.getDescription());
        }
    }

    /** JavaScript's word boundary knows only ASCII, while the regex grader's knows all letters. */
    private static String wordBoundary(String before, String after) {
        if (after.matches("(?s)(\\w|\\\\[dw])([^*?{].*)?")) {
            return "(?<!\\w)";
        }
        return before.matches("\\w|\\\\[dw]") ? "(?!\\w)" : "(?:(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w))";
    }
}
