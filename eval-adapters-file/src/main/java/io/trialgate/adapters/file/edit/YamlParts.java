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

/** Finds the parts of valid YAML. */
final class YamlParts {
    private static final Pattern KEEPS_BLANK_LINES = Pattern.compile("([&!]\\S*\\s+)*[|>]\\d?\\+");

    private final String text;
    private final Parser parser;
    // The parser counts code points. These are the last place that it named, in its count and in the text's.
    private int points;
    private int chars;

    private YamlParts(String text) {
        this.text = text;
        this.parser = Yaml.parser(text);
    }

    /** The document that holds something; a single value if none does. */
    static Part read(String text) {
        YamlParts parts = new YamlParts(text);
        while (parts.parser.hasNext()) {
            if (parts.parser.next() instanceof CollectionStartEvent start) {
                return parts.part(start);
            }
        }
        return new Part(Part.Form.SINGLE, 0, 0, "", "", List.of(), List.of());
    }

    private Part part(Event event) {
        int start = place(event.getStartMark());
        int end = place(event.getEndMark());
        String anchor = ((NodeEvent) event).getAnchor().map(Anchor::getValue).orElse("");
        if (event instanceof AliasEvent) {
            return new Part(Part.Form.ALIAS, start, end, anchor, "", List.of(), List.of());
        } else if (event instanceof ScalarEvent scalar) {
            return scalar.isLiteral() || scalar.isFolded()
                    ? new Part(
                            Part.Form.BLOCK_TEXT, start, endOfBlockText(start, end), "", anchor, List.of(), List.of())
                    : new Part(Part.Form.SINGLE, start, end, scalar.getValue(), anchor, List.of(), List.of());
        }
        List<Part> keys = new ArrayList<>();
        List<Part> values = new ArrayList<>();
        Event next = parser.next();
        for (; !(next instanceof CollectionEndEvent); next = parser.next()) {
            boolean isKey = event.getEventId() == Event.ID.MappingStart && keys.size() == values.size();
            (isKey ? keys : values).add(part(next));
        }
        return ((CollectionStartEvent) event).isFlow()
                ? new Part(Part.Form.FLOW, start, place(next.getEndMark()), "", anchor, keys, values)
                : new Part(Part.Form.BLOCK, start, values.get(values.size() - 1).end(), "", anchor, keys, values);
    }

    /** The end of its last line. The parser takes in the blank lines below it too. */
    private int endOfBlockText(int start, int end) {
        if (KEEPS_BLANK_LINES.matcher(text).region(start, end).lookingAt() && Splices.isBreak(text.charAt(end - 1))) {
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
