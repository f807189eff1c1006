package io.trialgate.pages;

import com.google.common.base.CharMatcher;
import com.google.common.html.HtmlEscapers;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.ext.gfm.tables.TableHead;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Block;
import org.commonmark.node.Code;
import org.commonmark.node.CustomNode;
import org.commonmark.node.Delimited;
import org.commonmark.node.Document;
import org.commonmark.node.Emphasis;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListBlock;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.SourceSpan;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/**
 * Renders a model's Markdown without changing what it says. Only code, tables, lists, headings and emphasis become
 * markup. All else, such as links, images, HTML and escapes, is shown as it was written, so nothing loads or can be followed.
 */
final class MarkdownHtml {
    private static final int MAX_LENGTH = 50_000;
    private static final int MAX_INLINE_MARKS = 2000;
    private static final int MAX_CELLS = 20_000;
    private static final int MAX_DEPTH = 24;
    private static final CharMatcher INLINE_MARKS = CharMatcher.anyOf("*_[<");
    private static final CharMatcher MARKUP = CharMatcher.whitespace().or(CharMatcher.anyOf("*`~#|"));
    private static final CharMatcher TABLE_RULE = CharMatcher.whitespace().or(CharMatcher.anyOf("|-:"));
    private static final CharMatcher AFTER_EMPHASIS = CharMatcher.whitespace().or(CharMatcher.anyOf(".,:;!?)|"));
    private static final Parser PARSER = Parser.builder()
            .extensions(List.of(TablesExtension.create()))
            .enabledBlockTypes(Set.of(FencedCodeBlock.class, IndentedCodeBlock.class, Heading.class, ListBlock.class))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .build();

    private final String source;
    private final StringBuilder html = new StringBuilder();
    private final StringBuilder visible = new StringBuilder();
    private int depth;
    private boolean lostCells;

    private MarkdownHtml(String source) {
        this.source = source;
    }

    /** Empty if the text is too intricate, or if rendering would lose any of it, as a table loses a row's extra cells. */
    static Optional<String> of(String text) {
        if (text.length() > MAX_LENGTH
                || INLINE_MARKS.countIn(text) > MAX_INLINE_MARKS
                || mostCells(text) > MAX_CELLS) {
            return Optional.empty();
        }
        MarkdownHtml page = new MarkdownHtml(text);
        page.children(PARSER.parse(text));
        return !page.lostCells && MARKUP.removeFrom(page.visible).equals(MARKUP.removeFrom(text))
                ? Optional.of(page.html.toString())
                : Optional.empty();
    }

    /** The parser fills short rows up, so a table can have far more cells than its text has characters. */
    private static long mostCells(String text) {
        return text.lines().count()
                * text.lines().mapToInt(CharMatcher.is('|')::countIn).max().orElse(0);
    }

    private void children(Node parent) {
        depth++;
        for (Node child = parent.getFirstChild(); child != null; child = child.getNext()) {
            if (depth > MAX_DEPTH) {
                text(written(child));
            } else if (child instanceof Block block) {
                block(block);
            } else {
                inline(child);
            }
        }
        depth--;
    }

    private void block(Block node) {
        if (node instanceof FencedCodeBlock code) {
            element("small", () -> text(code.getInfo()));
            element("pre", () -> text(code.getLiteral()));
        } else if (node instanceof IndentedCodeBlock code) {
            element("pre", () -> text(code.getLiteral()));
        } else if (node instanceof TableBlock) {
            element("figure", () -> element("table", () -> children(node)));
        } else if (node instanceof ListBlock) {
            element("ul", () -> children(node));
        } else if (node instanceof ListItem) {
            // A browser would number the items anew, and show a minus sign as a bullet.
            element("li", () -> {
                element("span", () -> text(written(node).strip().split("\\s", 2)[0]));
                element("div", () -> children(node));
            });
        } else if (node instanceof Heading heading && isTitle(heading)) {
            element("h4", () -> children(node));
        } else if (node instanceof Paragraph
                && node.getParent() instanceof Document
                && RichText.needsFixedWidth(written(node))) {
            element("pre", () -> text(written(node)));
        } else if (node instanceof Paragraph) {
            element("p", () -> children(node));
        } else {
            element("p", () -> text(written(node)));
        }
    }

    private void inline(Node node) {
        if (node instanceof TableCell cell) {
            String tag = cell.isHeader() ? "th" : "td";
            html.append('<').append(tag);
            if (cell.getAlignment() != null) {
                html.append(" class=\"")
                        .append(cell.getAlignment().name().toLowerCase(Locale.ROOT))
                        .append('"');
            }
            html.append('>');
            children(cell);
            html.append("</").append(tag).append('>');
        } else if (node instanceof TableRow) {
            lostCells |= CharMatcher.is('|').countIn(written(node)) > childCount(node) + 1;
            element("tr", () -> children(node));
        } else if (node instanceof TableHead) {
            children(node);
            // The line of dashes under the head is shown as a border.
            written(node.getParent())
                    .lines()
                    .skip(1)
                    .limit(1)
                    .filter(TABLE_RULE::matchesAllOf)
                    .forEach(visible::append);
        } else if (node instanceof CustomNode) {
            children(node);
        } else if (node instanceof Code code) {
            element("code", () -> text(code.getLiteral()));
        } else if (node instanceof SoftLineBreak || node instanceof HardLineBreak) {
            text("\n");
        } else if (node instanceof Delimited marks
                && marks.getOpeningDelimiter().startsWith("*")
                && standsApart(node)) {
            element(node instanceof Emphasis ? "em" : "strong", () -> children(node));
        } else {
            text(written(node));
        }
    }

    /** False for {@code #### 42}, which marks the final answer in well-known data sets, and for underlined text, which may be a sum. */
    private boolean isTitle(Heading heading) {
        String line = written(heading).strip();
        return heading.getLevel() != 4
                && line.startsWith("#")
                && !line.endsWith("#")
                && line.chars().anyMatch(Character::isLetter);
    }

    /** False for the stars in {@code 3*4*5}. */
    private boolean standsApart(Node node) {
        return !node.getSourceSpans().isEmpty()
                && (start(node) == 0
                        || Character.isWhitespace(source.charAt(start(node) - 1))
                        || source.charAt(start(node) - 1) == '|')
                && (end(node) == source.length() || AFTER_EMPHASIS.matches(source.charAt(end(node))));
    }

    private static long childCount(Node node) {
        return Stream.iterate(node.getFirstChild(), Objects::nonNull, Node::getNext)
                .count();
    }

    private String written(Node node) {
        return node.getSourceSpans().isEmpty() ? "" : source.substring(start(node), end(node));
    }

    private static int start(Node node) {
        return node.getSourceSpans().get(0).getInputIndex();
    }

    private int end(Node node) {
        SourceSpan last = node.getSourceSpans().get(node.getSourceSpans().size() - 1);
        return Math.min(source.length(), last.getInputIndex() + last.getLength());
    }

    private void element(String tag, Runnable content) {
        html.append('<').append(tag).append('>');
        content.run();
        html.append("</").append(tag).append('>');
    }

    private void text(String text) {
        visible.append(text);
        html.append(HtmlEscapers.htmlEscaper().escape(text));
    }
}
