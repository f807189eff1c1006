package io.trialgate.domain.privacy;

import com.google.common.base.CharMatcher;
import io.trialgate.domain.privacy.PasswordForms.Certainty;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds passwords by what stands before them: a label, then words or signs that link it to a value, with any markup
 * between. A table's heading labels its whole column. The time is linear in the text.
 */
final class LabelledPasswords {
    /** In lower case. They may end a longer name, as in {@code dbPassword}. */
    private static final List<String> LABELS = List.of(
            "password",
            "passwd",
            "passphrase",
            "passcode",
            "passwort",
            "mot de passe",
            "contraseña",
            "パスワード",
            "ﾊﾟｽﾜｰﾄﾞ",
            "パスコード",
            "パスフレーズ",
            "暗証番号",
            "密码",
            "密碼",
            "口令",
            "비밀번호");

    private static final String LABEL =
            "(?:(?i:" + String.join("|", LABELS) + "|(?<![a-z])pwd?(?![a-z]))|(?<=[A-Z]_)PASS(?![A-Z]))";
    private static final String MARKUP = "(?:[ \\t*_`\"'“”‘’「」『』【】]|\\\\[\"t]|</?(?:b|i|em|strong|code|td|th|span)>)";
    private static final String LINE_END = "(?:\\r?\\n|\\\\n|<br ?/?>)";
    /** As in "password (temporary)" and "password for the admin account". */
    private static final String QUALIFIER =
            "(?: ?\\([^()\\n]{1,30}+\\)| (?i:for|of|on|to)(?: [^\\s:=]{0,39}[^\\s:=.,;!?]){1,6}?(?=[*_]{0,2}:| is | was ))";

    private static final String VERB = "(?i:(?:is|was|will be|has been|remains)(?: (?:now|still|currently|just))?"
            + "(?: (?:re)?set to| changed to| updated to| as follows)?|(?:re)?set to|changed to|ist|lautet|est|es)\\b"
            + "|(?:は|が)、?(?:(?:以下|次|下記)の(?:通り|とおり)です。?|こちらです。?)?|已?经?被?(?:重置|设置|設置|設定|修改|更改|改|设)?[为為成]|就?是|如下|[은는]";
    private static final String SIGN = "(?:=>|:=|->|[:=|→—–]|-(?= ))";
    private static final String LINK = "(?<link>(?:" + VERB + ")(?:" + MARKUP + "{0,8}+:)?|" + SIGN + ")";
    /** These also stand before things that are no password, as in "send the password to". */
    private static final String WEAK_LINK = "(?:to\\b|を|를|>)";

    private static final String NEXT_LINE =
            "(?:(?<!=)(?:" + MARKUP + "{0,8}+" + LINE_END + "){1,2}+(?:```[a-z]{0,10}+" + LINE_END + "|[->] )?+)";
    private static final String VALUE = "(?<value>[\\p{IsLatin}!#-&(-\\[\\]-_a-~0-9&&[^|]]++)";

    private static final int MAX_LENGTH_BEFORE_LABEL = 80;
    private static final Pattern ANY_LABEL = Pattern.compile(LABEL);
    private static final Pattern AFTER_LABEL =
            Pattern.compile("(?:_?\\d(?=[\"']?[:=]))?+" + MARKUP + "{0,3}?" + QUALIFIER + "?" + MARKUP + "{0,30}+(?:"
                    + LINK + "|" + WEAK_LINK + ")?+" + NEXT_LINE + "?+" + MARKUP + "{0,30}+" + VALUE);
    /** As in "Maple!7391 is your new password". */
    private static final Pattern BEFORE_LABEL =
            Pattern.compile("(?<!\\S)" + MARKUP + "{0,3}+" + VALUE + MARKUP + "{1,4}+is your (?:[a-z-]{1,12} )?$");

    private static final Pattern CELL_VALUE = Pattern.compile(MARKUP + "*+" + VALUE + MARKUP + "*+");
    private static final Pattern HEADING = Pattern.compile(".{0,30}?" + LABEL + MARKUP + "*+");
    private static final Pattern LINE = Pattern.compile("(?:[^\\r\\n\\\\]++|\\\\(?!n))++");
    private static final Pattern CELL_END = Pattern.compile("[|\\t]|,(?! )|$");
    private static final CharMatcher CLOSERS = CharMatcher.anyOf(".,;:)]}*_");

    private final String text;
    private final List<Secrets.Match> matches = new ArrayList<>();

    private LabelledPasswords(String text) {
        this.text = text;
    }

    /** A quick look at a text in lower case, which saves the search of most texts. */
    static boolean mayBeIn(String lower) {
        return lower.contains("pw")
                || lower.contains("_pass")
                || LABELS.stream().anyMatch(lower::contains);
    }

    static List<Secrets.Match> find(String text) {
        LabelledPasswords search = new LabelledPasswords(text);
        search.besideLabels();
        search.underHeadings();
        return search.matches.stream().distinct().toList();
    }

    private void besideLabels() {
        Matcher label = ANY_LABEL.matcher(text);
        Matcher rest = AFTER_LABEL.matcher(text).useTransparentBounds(true);
        Matcher before = BEFORE_LABEL.matcher(text).useTransparentBounds(true);
        int from = 0;
        while (label.find(from)) {
            from = label.end();
            if (before.region(Math.max(0, label.start() - MAX_LENGTH_BEFORE_LABEL), label.start())
                    .find()) {
                add(before, Certainty.NEARBY);
            }
            if (rest.region(from, text.length()).lookingAt()) {
                boolean found = !continuesLabel(label.end(), rest) && add(rest, certainty(label, rest));
                // Reading a long value again for each label in it would take quadratic time.
                from = found || rest.end() - from > PasswordForms.MAX_LENGTH ? rest.end() : from;
            }
        }
    }

    /** As in {@code password123} and {@code password_v2}, where the label is only the start of a word. */
    private boolean continuesLabel(int labelEnd, Matcher rest) {
        return text.charAt(labelEnd - 1) < 0x80
                && CharMatcher.is('_').matchesAllOf(text.substring(labelEnd, rest.start("value")));
    }

    private Certainty certainty(MatchResult label, Matcher rest) {
        if (rest.group("link") == null) {
            return Certainty.NEARBY;
        } else if (label.group().equals("暗証番号")) {
            return Certainty.PIN;
        }
        CharMatcher quotes = CharMatcher.anyOf("\"'`“”‘’「」『』\\");
        boolean quoted = quotes.matches(text.charAt(rest.start("value") - 1))
                && rest.end() < text.length()
                && quotes.matches(text.charAt(rest.end()));
        boolean variable = label.group().startsWith("PASS") && rest.group().startsWith("=");
        return quoted || variable ? Certainty.LITERAL : Certainty.LINKED;
    }

    /** A table lasts for as long as its lines have the heading's number of cells. */
    private void underHeadings() {
        Matcher line = LINE.matcher(text);
        Matcher cell = CELL_VALUE.matcher(text);
        int column = -1;
        int width = 0;
        for (int from = 0; from < text.length() && line.find(from); ) {
            List<MatchResult> ends = CELL_END.matcher(text)
                    .region(line.start(), line.end())
                    .results()
                    .toList();
            column = ends.size() == width ? column : -1;
            width = ends.size();
            int start = line.start();
            for (int i = 0; i < width && width > 1; i++) {
                int end = ends.get(i).start();
                boolean found = i == column && cell.region(start, end).matches() && add(cell, Certainty.LINKED);
                if (!found
                        && column < 0
                        && HEADING.matcher(text).region(start, end).matches()) {
                    column = i;
                }
                start = ends.get(i).end();
            }
            from = line.end() + (text.startsWith("\\n", line.end()) ? 2 : 1);
        }
    }

    private boolean add(Matcher found, Certainty certainty) {
        String value = CLOSERS.trimTrailingFrom(found.group("value").replaceFirst("</\\w++>.*+", ""));
        boolean isPassword = PasswordForms.isPassword(value, certainty);
        if (isPassword) {
            int start = found.start("value");
            matches.add(new Secrets.Match(Secrets.Kind.PASSWORD, start, start + value.length()));
        }
        return isPassword;
    }
}
