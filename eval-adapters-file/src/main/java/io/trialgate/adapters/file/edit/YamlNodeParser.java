package io.trialgate.adapters.file.edit;

import io.trialgate.adapters.file.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.parser.Parser;

/** Parses valid YAML into nodes that know their offsets. */
final class YamlNodeParser {
    private static final Pattern KEEPS_BLANK_LINES = Pattern.compile("([&!]\\S*\\s+)*[|>]\\d?\\+");

    private final String text;
    private final Parser parser;
    // The parser counts code points. This is its latest offset, in code points and in chars.
    private int points;
    private int chars;

    private YamlNodeParser(String text) {
        this.text = text;
        this.parser = Yaml.parser(text);
    }

    /** Returns the first document that is a list or an object, or else an empty scalar. */
    static SyntaxNode read(String text) {
        YamlNodeParser parts = new YamlNodeParser(text);
        while (parts.parser.hasNext()) {
            if (parts.parser.next() instanceof CollectionStartEvent start) {
                return parts.part(start);
            }
        }
        return new SyntaxNode(SyntaxNode.Form.SINGLE, 0, 0, "", "", List.of(), List.of());
    }

    private SyntaxNode part(Event event) {
        int start = place(event.getStartMark());
        int end = place(event.getEndMark());
        String anchor = ((NodeEvent) event).getAnchor().map(Anchor::getValue).orElse("");
        if (event instanceof AliasEvent) {
            return new SyntaxNode(SyntaxNode.Form.ALIAS, start, end, anchor, "", List.of(), List.of());
        } else if (event instanceof ScalarEvent scalar) {
            return scalar.isLiteral() || scalar.isFolded()
                    ? new SyntaxNode(
                            SyntaxNode.Form.BLOCK_TEXT,
                            start,
                            endOfBlockText(start, end),
                            "",
                            anchor,
                            List.of(),
                            List.of())
                    : new SyntaxNode(
                            SyntaxNode.Form.SINGLE, start, end, scalar.getValue(), anchor, List.of(), List.of());
        }
        List<SyntaxNode> keys = new ArrayList<>();
        List<SyntaxNode> values = new ArrayList<>();
        Event next = parser.next();
        for (; !(next instanceof CollectionEndEvent); next = parser.next()) {
            boolean isKey = event.getEventId() == Event.ID.MappingStart && keys.size() == values.size();
            (isKey ? keys : values).add(part(next));
        }
        return ((CollectionStartEvent) event).isFlow()
                ? new SyntaxNode(SyntaxNode.Form.FLOW, start, place(next.getEndMark()), "", anchor, keys, values)
                : new SyntaxNode(
                        SyntaxNode.Form.BLOCK,
                        start,
                        values.get(values.size() - 1).end(),
                        "",
                        anchor,
                        keys,
                        values);
    }

    /** Returns the end of a block scalar's last line, without the blank lines that the parser includes. */
    private int endOfBlockText(int start, int end) {
        if (KEEPS_BLANK_LINES.matcher(text).region(start, end).lookingAt() && TextEdits.isBreak(text.charAt(end - 1))) {
            return end - (text.startsWith("\r\n", end - 2) ? 2 : 1);
        }
        return start + text.substring(start, end).stripTrailing().length();
    }

    private int place(Optional<Mark> mark) {
        int index = mark.orElseThrow().getIndex();
        chars = text.offsetByCodePoints(chars, index - points);
        points = index;
        return chars;
    }
}
