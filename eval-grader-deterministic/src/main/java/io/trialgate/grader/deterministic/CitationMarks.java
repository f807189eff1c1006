package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Texts;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.support.text.BoundedPattern;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the citations in a text, and gives what each one says: "1-3", "Source: faq.md" or a link's address. */
final class CitationMarks {
    private static final String EXTENSION = "\\.(?:pdf|md|txt|docx?|html?|pptx?|xlsx?|csv|json)";
    private static final String FILE = "[^\\s()\\[\\]]{1,200}" + EXTENSION;
    private static final String HEADING = "[*_]{0,2}(?i:sources?(?: used| cited)?|references|citations?|bibliography"
            + "|出典|参考文献|参考[資资]料|(?:资料)?来源|출처)[*_]{0,2}";
    private static final String ITEM = "(?:[-*•] |\\d{1,4}[.)] |\\[\\^?\\d{1,4}\\])";

    /** The forms, in the order in which they are tried. Each has one group. */
    private enum Form {
        CODE("((?s:```.*?```)|`[^`\\n]{1,200}+`|\\\\\\[\\s(?s:.{0,2000}?)\\\\\\]|(?<=[-*] )\\[[ x]\\](?= )|\\[sic\\])"),
        SOURCE_LIST("^[# ]{0,8}+" + HEADING + "[:：]?[*_]{0,2}+ *+$\\s*+(.++(?:\\R.++|\\s++" + ITEM + ".*+)*+)"),
        SOURCE_LINE("(?:^|(?<=[.!?] |。|^[->] ))" + HEADING + "[:：][*_]{0,2}+\\s*+(.++(?:\\s++" + ITEM + ".*+)*+)"),
        FOOTNOTE("^ {0,3}+(\\[\\^?[^\\[\\]\\s]{1,100}+\\]: *+\\S.*+|\\[\\d{1,4}\\] ++(?:https?://\\S++|" + FILE
                + ") *+$)"),
        LINK(
                "\\[(?:[^\\[\\]\\n]|\\[[^\\[\\]\\n]{0,200}+\\]){0,2000}+\\]\\( *+<?((?:[^()<>\\s]|\\([^()\\s]{0,200}+\\)){1,2000}+)>?"
                        + "(?: ++\"[^\"\\n]{0,300}+\")? *+\\)"),
        LATEX("\\\\cite[pt]?\\{([^{}]{1,2000}+)\\}"),
        RANGE("\\[(\\d{1,9}\\]-\\[\\d{1,9})\\]"),
        DOUBLE_BRACKETS("\\[\\[([^\\[\\]]{1,2000}+)\\]\\]"),
        BRACKETS("[\\[【［〔]([^\\[\\]【】［］〔〕]{0,2000}+)(?:\\](?!\\((?:https?:|[^\\s)]*+$))|[】］〕])"),
        PARENTHESES("[(（]((?:" + SourceNames.LABEL + " ?[:：]|(?i:sources?|doc|document) \\d)[^()（）\\n]{0,2000}+|" + FILE
                + "|\\p{Lu}\\p{L}{1,40}+(?: et al\\.?,?|(?: (?:&|and) \\p{L}{2,40}+)?,) \\d{4})[)）]"),
        MENTION(
                "(https?://[\\w./%?=&#~+:-]{0,2000}[\\w/]|(?=\\w)(?<=\\b(?i:see|per|according to) |[(（:：;>] ?)[\\w./-]{1,200}"
                        + EXTENSION + "\\b)"),
        UNCLOSED("([\\[【［〔].{0,40})");

        final String regex;

        Form(String regex) {
            this.regex = regex;
        }
    }

    private static final List<Form> FORMS = List.of(Form.values());
    private static final BoundedPattern ANY_FORM = BoundedPattern.compile(
            "(?m)" + String.join("|", FORMS.stream().map(form -> form.regex).toList()));
    /** A footnote or a line of a list of sources: its label, if it has one, and what it names. */
    private static final Pattern ENTRY = Pattern.compile(
            "(?s)(?:[-*•] ++)?+(?:\\[(\\^?[^\\[\\]\\s]++)\\](?::| (?!\\(|.*\\[\\^?\\d))|(\\d++)[.)] )? *+(\\S.*)");

    private static final Pattern SEPARATORS = Pattern.compile("(?:[\\s,;.:、。*_-]|and)*+");

    private final List<String> marks = new ArrayList<>();
    /** What stands in brackets, which may only point to a footnote. */
    private final List<String> bracketed = new ArrayList<>();

    private final Set<String> footnotes = new HashSet<>();

    private final Set<String> mentions = new LinkedHashSet<>();

    private CitationMarks() {}

    /**
     * An address or file that the prose points to is a citation too, unless it was copied from the sources.
     *
     * @throws Failure unreadable, if a citation is opened and cannot be read to its end
     */
    static List<String> in(String text, Value sources) throws Failure {
        CitationMarks found = new CitationMarks();
        String plain = Texts.comparable(text, false);
        for (MatchResult match : ANY_FORM.matches(plain)) {
            found.read(match);
        }
        found.bracketed.stream().filter(mark -> !found.footnotes.contains(mark)).forEach(found.marks::add);
        String sourceText = found.mentions.isEmpty() ? "" : sources.text();
        found.mentions.stream()
                .filter(mention -> !holdsWhole(sourceText, mention))
                .forEach(found.marks::add);
        return found.marks;
    }

    /** False where it is only a piece of a longer address or name, as {@code policy.pdf} is of {@code old-policy.pdf}. */
    private static boolean holdsWhole(String text, String name) {
        return Pattern.compile("(?:(?<![\\w-])|(?<=\\\\[nt]))" + Pattern.quote(name) + "(?![\\w-]|[./]\\w)")
                .matcher(text)
                .find();
    }

    private void read(MatchResult match) throws Failure {
        Form form = formOf(match);
        String content = match.group(groupOf(form));
        switch (form) {
            case CODE -> {}
            case SOURCE_LIST, SOURCE_LINE, FOOTNOTE -> {
                for (String line : content.lines().toList()) {
                    readEntry(line.strip());
                }
            }
            case LINK, LATEX, PARENTHESES -> marks.add(content);
            case MENTION -> mentions.add(content);
            case RANGE -> marks.add(content.replace("]-[", "-"));
            // Markdown may escape the closing bracket.
            case BRACKETS, DOUBLE_BRACKETS -> bracketed.add(content.replaceFirst("^\\^|\\\\$", ""));
            case UNCLOSED -> throw Failure.unreadable("cannot read the citation that starts " + Words.quote(content));
        }
    }

    /** All of an entry counts: its links and brackets, and the words between them. */
    private void readEntry(String line) throws Failure {
        Matcher entry = ENTRY.matcher(line);
        if (!entry.matches()) {
            return;
        }
        String label = entry.group(entry.start(1) < 0 ? 2 : 1);
        if (label != null) {
            footnotes.add(label.replaceFirst("^\\^", ""));
        }
        String named = entry.group(3);
        int end = 0;
        for (MatchResult match : ANY_FORM.matches(named)) {
            switch (formOf(match)) {
                case CODE, SOURCE_LIST, SOURCE_LINE, FOOTNOTE, MENTION -> {}
                default -> {
                    addWords(named.substring(end, match.start()));
                    int before = bracketed.size();
                    read(match);
                    // A footnote must name a source, and not another footnote or itself.
                    marks.addAll(bracketed.subList(before, bracketed.size()));
                    end = match.end();
                }
            }
        }
        addWords(named.substring(end));
    }

    private void addWords(String words) {
        if (!SEPARATORS.matcher(words).matches()) {
            marks.add(words);
        }
    }

    private static int groupOf(Form form) {
        return FORMS.indexOf(form) + 1;
    }

    private static Form formOf(MatchResult match) {
        return FORMS.stream()
                .filter(form -> match.start(groupOf(form)) >= 0)
                .findFirst()
                .orElseThrow();
    }
}
