package io.trialgate.grader.deterministic;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import io.trialgate.domain.value.Texts;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.TrialView;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names by which sources can be cited. A name that only occurs inside a source's text is not one of them. */
final class SourceNames {
    private static final List<String> NAMING_FIELDS =
            List.of("id", "doc_id", "document_id", "source", "url", "uri", "title", "name", "filename");
    private static final Pattern LABEL =
            Pattern.compile("(?m)^ *+(?:\\[([^\\]\\n]{1,300}+)\\]|([^\\n]{1,300}?):(?:\\s|$))");

    private static final CharMatcher DIGIT = CharMatcher.forPredicate(Character::isDigit);

    private SourceNames() {}

    static Set<String> of(Value written, TrialView trial) {
        Value sources = structured(written, trial);
        Set<String> names = new LinkedHashSet<>();
        if (sources.isObject()
                && NAMING_FIELDS.stream().allMatch(field -> sources.get(field).isAbsent())) {
            sources.fields().keySet().forEach(name -> names.add(comparable(name)));
            return names;
        }
        List<Value> items = sources.oneOrMany();
        items.forEach(source -> addNames(source, names));
        // Where sources carry numbers of their own, [2] means that number and not the second place.
        if (!Iterables.any(names, DIGIT::matchesAllOf)) {
            for (int place = 1; place <= items.size(); place++) {
                names.add(Integer.toString(place));
            }
        }
        return names;
    }

    static String comparable(String name) {
        return Texts.comparable(name.strip(), false);
    }

    /** A cell may hold a JSON list, or be a passage itself. */
    private static Value structured(Value written, TrialView trial) {
        try {
            return trial.json(written);
        } catch (Failure passage) {
            return written;
        }
    }

    private static void addNames(Value source, Set<String> names) {
        if (source.isObject()) {
            for (Value holder : List.of(source, source.get("metadata"))) {
                for (String field : NAMING_FIELDS) {
                    Value name = holder.get(field);
                    if (!name.isAbsent() && !name.text().isBlank()) {
                        names.add(comparable(name.text()));
                    }
                }
            }
        } else if (!source.isAbsent() && !source.text().isBlank()) {
            for (Matcher label = LABEL.matcher(source.text()); label.find(); ) {
                names.add(comparable(label.group(label.start(1) < 0 ? 2 : 1)));
            }
            names.add(comparable(source.text()));
        }
    }
}
