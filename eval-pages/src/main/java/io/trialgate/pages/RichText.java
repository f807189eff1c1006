package io.trialgate.pages;

import io.trialgate.support.page.Passage;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * How a page sets a passage.
 *
 * @param shown HTML if the form is Markdown, and otherwise text
 * @param raw the text as it was written, if a reader may want it beside what is shown; otherwise empty
 */
record RichText(Form form, String shown, String raw) {
    private static final int LONG_TEXT = 2400;
    private static final int MANY_LINES = 40;
    private static final int MINOR_TEXT_SHARE = 5;
    private static final Set<String> DATA = Set.of("call", "result", "data");
    private static final Set<String> WRITTEN = Set.of("prose", "asked", "system");
    private static final Pattern FENCE_OR_TABLE = Pattern.compile("(?m)^ {0,8}(?:```|~~~|\\|? ?:?-++:? ?\\| ?:?-)");
    private static final Pattern INLINE_MARKDOWN =
            Pattern.compile("(?m)^#{2,3} \\S|(?<!\\S)(?:\\*\\*[^\\s*][^*\\n]{0,200}+\\*\\*|`[^`\\n]{1,200}+`)");
    private static final Pattern INDENTED_BLOCK =
            Pattern.compile("[:{(\\[;>]\\r?\\n(?: {2,40}+|\\t{1,10}+)(?![-*+•] |\\d{1,3}[.)] )\\S");
    private static final Pattern ALIGNED = Pattern.compile("\\S(?: {3,80}+|\\t)\\S|[─-╿]| \\| |[;{}]$");

    enum Form {
        PLAIN,
        FIXED,
        MARKDOWN
    }

    static RichText of(Passage passage) {
        String text = passage.text();
        if (DATA.contains(kind(passage))) {
            return new RichText(Form.PLAIN, IndentedJson.atEnd(text), "");
        }
        return WRITTEN.contains(kind(passage))
                ? ofWritten(text, !kind(passage).equals("system"))
                : new RichText(Form.PLAIN, text, "");
    }

    /** A passage of data with its JSON indented, which can no longer be done once it is cut. */
    static Passage indented(Passage passage) {
        return DATA.contains(kind(passage)) ? passage.withText(IndentedJson.atEnd(passage.text())) : passage;
    }

    /** Instructions are not rendered: every trial repeats them, and with their raw text they would fill a report twice. */
    private static RichText ofWritten(String text, boolean rendered) {
        Optional<String> json = IndentedJson.of(text);
        if (json.isPresent()) {
            return new RichText(Form.FIXED, json.get(), json.get().equals(text) ? "" : text);
        }
        boolean blocks = FENCE_OR_TABLE.matcher(text).find();
        boolean fixed = blocks || needsFixedWidth(text);
        Optional<String> markdown =
                rendered && (blocks || (!fixed && INLINE_MARKDOWN.matcher(text).find()))
                        ? MarkdownHtml.of(text)
                        : Optional.empty();
        return markdown.map(html -> new RichText(Form.MARKDOWN, html, text))
                .orElseGet(() -> new RichText(fixed ? Form.FIXED : Form.PLAIN, text, ""));
    }

    /** True for what looks like code, or like columns that are aligned with spaces. */
    static boolean needsFixedWidth(String text) {
        return INDENTED_BLOCK.matcher(text).find()
                || text.lines()
                                .filter(line -> ALIGNED.matcher(line).find())
                                .limit(2)
                                .count()
                        == 2;
    }

    /** The first word of a passage's style. */
    private static String kind(Passage passage) {
        return passage.style().split(" ", 2)[0];
    }

    /** True if the page folds it. Results and instructions are folded much sooner than what was said. */
    boolean isLong(Passage passage) {
        int share = Set.of("result", "system", "data").contains(kind(passage)) ? MINOR_TEXT_SHARE : 1;
        String text = form == Form.MARKDOWN ? raw : shown;
        return text.length() > LONG_TEXT / share || text.lines().count() > MANY_LINES / share;
    }

    /** How many characters it adds to a page. */
    int size() {
        return shown.length() + raw.length();
    }
}
