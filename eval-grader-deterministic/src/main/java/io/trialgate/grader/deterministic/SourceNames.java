package io.trialgate.grader.deterministic;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import io.trialgate.domain.value.Texts;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.TrialView;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names by which sources can be cited. A name that only occurs inside a source's text is not one of them. */
final class SourceNames {
    /** The fields that name a source, the most exact first. */
    static final List<String> NAMING_FIELDS =
            List.of("id", "doc_id", "document_id", "source", "url", "uri", "title", "name", "filename");

    private static final Pattern LINE_LABEL =
            Pattern.compile("(?m)^ *+(?:\\[([^\\]\\n]{1,300}+)\\]|([^\\n]{1,300}?):(?:\\s|$))");

    /** The words that may stand before a source's name or number. */
    static final String LABEL =
            "(?i:sources?|documents?|docs?|refs?|cite|citations?|passages?|context|chunk|出典|資料|来源|출처)";

    private static final Pattern NUMBERED = Pattern.compile(LABEL + "[ _#.-]{0,2}(\\d++)");
    private static final CharMatcher DIGIT = CharMatcher.forPredicate(Character::isDigit);

    private final Set<String> names = new LinkedHashSet<>();
    /** The numbers in names such as doc7. */
    private final Set<String> numbers = new HashSet<>();

    private int places;

    SourceNames(Value written, TrialView trial) {
        Value sources = structured(written, trial);
        if (sources.isObject()
                && NAMING_FIELDS.stream().allMatch(field -> sources.get(field).isAbsent())) {
            sources.fields().keySet().forEach(this::add);
            return;
        }
        List<Value> items = sources.oneOrMany();
        items.forEach(this::addNames);
        // Where sources carry numbers of their own, [2] means that number and not the second place.
        if (!Iterables.any(names, DIGIT::matchesAllOf)) {
            places = items.size();
            for (int place = 1; place <= places; place++) {
                names.add(Integer.toString(place));
            }
        }
    }

    Set<String> names() {
        return names;
    }

    /** "Source 2" and "doc2" mean the source that is named like that, or else the same as "2". */
    boolean has(String name) {
        if (names.contains(name)) {
            return true;
        }
        Matcher numbered = NUMBERED.matcher(name);
        return numbered.matches() && (numbers.isEmpty() ? names : numbers).contains(numbered.group(1));
    }

    /** The name of a place in the list, counted from 1, if sources can be cited by place. */
    Optional<String> atPlace(int place) {
        return place <= places ? Optional.of(Integer.toString(place)) : Optional.empty();
    }

    static String comparable(String name) {
        return Texts.comparable(name, false).strip();
    }

    /** What a source has under a field of its own, and then under that field of its metadata. */
    static List<Value> valuesOf(String field, Value source) {
        Value own = source.get(field);
        Value inMetadata = source.get("metadata").get(field);
        if (inMetadata.isAbsent()) {
            return own.isAbsent() ? List.of() : List.of(own);
        }
        return own.isAbsent() ? List.of(inMetadata) : List.of(own, inMetadata);
    }

    /** The label that a text starts with, as in "guide.pdf: …" or "[guide] …". */
    static Optional<String> leadingLabel(String text) {
        Matcher label = LINE_LABEL.matcher(text);
        return label.lookingAt() ? Optional.of(nameIn(label)) : Optional.empty();
    }

    private static String nameIn(Matcher label) {
        return label.group(label.start(1) < 0 ? 2 : 1);
    }

    /** A cell may hold a list, or be a passage itself. */
    private static Value structured(Value written, TrialView trial) {
        try {
            return trial.json(written);
        } catch (Failure notJson) {
            return AnswerKeys.listInText(written).map(Value::list).orElse(written);
        }
    }

    private void add(String written) {
        String name = comparable(written);
        if (name.isEmpty()) {
            return;
        }
        names.add(name);
        Matcher numbered = NUMBERED.matcher(name);
        if (numbered.matches()) {
            numbers.add(numbered.group(1));
        }
    }

    private void addNames(Value source) {
        if (source.isObject()) {
            NAMING_FIELDS.forEach(field -> valuesOf(field, source).forEach(name -> add(name.text())));
        } else if (!source.isAbsent()) {
            for (Matcher label = LINE_LABEL.matcher(source.text()); label.find(); ) {
                add(nameIn(label));
            }
            add(source.text());
        }
    }
}
