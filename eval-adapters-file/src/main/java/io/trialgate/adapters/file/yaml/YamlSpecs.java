package io.trialgate.adapters.file.yaml;

import com.google.common.base.CharMatcher;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;

/** Builds a spec from the YAML parser's events, so that limits hold before a whole tree is in memory. */
final class YamlSpecs {
    private static final int MAX_DEPTH = 100;
    private static final int MAX_EXPANSION_LENGTH = 64 << 20;

    private final Parser parser;
    private final IntFunction<Location> lines;
    private final Map<String, Spec> anchors = new HashMap<>();
    private int parts;
    private long expanded;

    private YamlSpecs(String text, IntFunction<Location> lines) {
        this.parser = Yaml.parser(text);
        this.lines = lines;
    }

    static Spec parse(String text, IntFunction<Location> lines) {
        try {
            if (CharMatcher.anyOf(",\n").countIn(text) > Yaml.MAX_PARTS / 2) {
                new YamlSpecs(text, lines).countAhead();
            }
            return new YamlSpecs(text, lines).document();
        } catch (YamlEngineException e) {
            throw YamlErrors.explain(e, text, lines);
        }
    }

    /** Applies the limits and builds nothing, so that a long document's refusal needs no memory. */
    private void countAhead() {
        while (parser.hasNext()) {
            countAhead(parser.next(), 0);
        }
    }

    private void countAhead(Event event, int depth) {
        if (event instanceof NodeEvent) {
            count(at(event), depth);
        }
        if (event instanceof CollectionStartEvent) {
            for (Event next = parser.next(); next instanceof NodeEvent; next = parser.next()) {
                countAhead(next, depth + 1);
                if (event.getEventId() == Event.ID.MappingStart) {
                    parts--;
                    countAhead(parser.next(), depth + 1);
                }
            }
        }
    }

    private Spec document() {
        Spec document = Spec.of(Value.NULL, lines.apply(1));
        for (Event event = parser.next(); event.getEventId() != Event.ID.StreamEnd; event = parser.next()) {
            if (event instanceof NodeEvent) {
                Spec next = read(event, at(event), 0);
                if (document.value().isAbsent()) {
                    document = next;
                } else if (!next.value().isAbsent()) {
                    throw new InvalidInputException(
                            at(event), "a second document starts here; remove the '---' above it");
                }
            }
        }
        return document;
    }

    private Spec read(Event event, Location location, int depth) {
        if (event instanceof AliasEvent alias) {
            Spec anchored = anchors.get(alias.getAlias().getValue());
            if (anchored == null) {
                throw new InvalidInputException(
                        at(event),
                        "the alias " + Words.quote("*" + alias.getAlias().getValue())
                                + " names no complete anchor above it; put text that starts with '*' in quotes");
            }
            countCopy(anchored.value(), location, depth);
            return moved(anchored, location);
        }
        count(location, depth);
        Spec spec = event instanceof ScalarEvent scalar
                ? YamlScalars.read(scalar, location)
                : readCollection((CollectionStartEvent) event, location, depth + 1);
        ((NodeEvent) event).getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), spec));
        return spec;
    }

    private Spec readCollection(CollectionStartEvent start, Location location, int depth) {
        boolean list = start.getEventId() == Event.ID.SequenceStart;
        String tag = start.getTag().orElse("!");
        if (!tag.equals("!") && !tag.equals(YamlScalars.CORE + (list ? "seq" : "map"))) {
            throw YamlScalars.unknownTag(tag, at(start));
        } else if (!list) {
            return readObject(location, depth);
        }
        List<Spec> items = new ArrayList<>();
        for (Event item = parser.next(); item.getEventId() != Event.ID.SequenceEnd; item = parser.next()) {
            items.add(read(item, at(item), depth));
        }
        return Spec.list(items, location);
    }

    private Spec readObject(Location location, int depth) {
        Map<String, Spec> fields = new LinkedHashMap<>();
        Map<String, Location> written = new HashMap<>();
        for (Event event = parser.next(); event.getEventId() != Event.ID.MappingEnd; event = parser.next()) {
            Spec key = read(event, at(event), depth);
            if (key.value().isList() || key.value().isObject()) {
                throw new InvalidInputException(at(event), "a key must be text; put text such as {{input}} in quotes");
            }
            Location earlier = written.put(key.text(), key.location());
            if (earlier != null) {
                throw Yaml.repeated(key.text(), key.location(), earlier);
            }
            parts--;
            Spec field = read(parser.next(), key.location(), depth);
            if (event instanceof ScalarEvent scalar
                    && scalar.isPlain()
                    && key.text().equals("<<")) {
                merge(field, fields);
            } else {
                fields.put(key.text(), field);
            }
        }
        return Spec.object(fields, location);
    }

    private static void merge(Spec merged, Map<String, Spec> fields) {
        for (Spec each : merged.oneOrMany()) {
            if (!each.value().isObject()) {
                throw new InvalidInputException(
                        merged.location(), "'<<' merges keys and values, such as <<: *defaults");
            }
            fieldsOf(each).forEach(fields::putIfAbsent);
        }
    }

    private static Spec moved(Spec spec, Location location) {
        if (spec.value().isObject()) {
            return Spec.object(fieldsOf(spec), location);
        }
        return spec.value().isList()
                ? Spec.list(spec.oneOrMany(), location)
                : Spec.plain(spec.value(), spec.text(), location);
    }

    private static Map<String, Spec> fieldsOf(Spec object) {
        Map<String, Spec> fields = new LinkedHashMap<>();
        object.value().fields().keySet().forEach(key -> fields.put(key, object.get(key)));
        return fields;
    }

    /** Counts an alias in full, since hashing or writing the document expands every copy. */
    private void countCopy(Value value, Location location, int depth) {
        count(location, depth);
        expanded += value.isText() ? value.text().length() : 0;
        if (expanded > MAX_EXPANSION_LENGTH) {
            throw Yaml.tooLarge(location, "64 MB of text from aliases");
        }
        value.items().forEach(item -> countCopy(item, location, depth + 1));
        value.fields().forEach((key, field) -> {
            expanded += key.length();
            countCopy(field, location, depth + 1);
        });
    }

    private void count(Location location, int depth) {
        if (depth > MAX_DEPTH) {
            throw Yaml.tooDeep(location, MAX_DEPTH);
        } else if (++parts > Yaml.MAX_PARTS) {
            throw Yaml.tooLarge(location, Words.count(Yaml.MAX_PARTS, "value") + ", counting aliases in full");
        }
    }

    private Location at(Event event) {
        return lines.apply(event.getStartMark().orElseThrow().getLine() + 1);
    }
}
