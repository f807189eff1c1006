package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.support.json.EmbeddedJson;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads the ids of a ranking and of its answer key.
 *
 * @param itemKey the field that holds an object's id; empty for the first naming field that it has
 * @param separator what stands between the ids of a text; empty if a text is one id
 */
record RankingIds(String itemKey, String separator) {
    private static final List<String> GRADE_FIELDS = List.of("grade", "relevance", "score", "rating");
    /** The fields that hold a document itself, and so say nothing of its grade. */
    private static final Set<String> CONTENT_FIELDS =
            Set.of("text", "content", "page_content", "passage", "snippet", "metadata");

    private static final BigDecimal HIGHEST_GRADE = BigDecimal.valueOf(1_000_000);

    /** Matches a text that may be several ids, or a damaged list of them. */
    private static final Pattern SEVERAL = Pattern.compile("^\\s*+[\\[{(]|[,;|\\t\\n、]");

    /** The grade of each id in an answer key, in its order. At least one is positive. */
    Map<String, Integer> grades(Value written) throws Failure {
        Value key = structured(written);
        Map<String, Integer> grades = new LinkedHashMap<>();
        if (key.isObject() && (names(key).isEmpty() || gradesIn(key).isEmpty())) {
            for (Map.Entry<String, Value> each : key.fields().entrySet()) {
                put(grades, Value.of(each.getKey()), each.getValue());
            }
        } else if (maybeSeveral(key)) {
            throw AnswerKeys.unusable("a list in JSON, or a 'separator' between the ids", key);
        } else {
            for (Value item : key.oneOrMany()) {
                put(grades, names(item).stream().findFirst().orElse(item), gradeOf(item));
            }
        }
        if (grades.values().stream().noneMatch(grade -> grade > 0)) {
            throw Failure.grader("the answer key has no relevant id, so no ranking could be measured");
        }
        return grades;
    }

    /** The results of a ranking, best first. The keys of an object have no order, so an object is no ranking. */
    List<Value> results(Value written) throws Failure {
        Value ranking = structured(written);
        if (ranking.isObject() || maybeSeveral(ranking)) {
            throw Failure.unreadable("expected a list of results, found " + Reasons.show(ranking));
        }
        return ranking.isText() && ranking.text().isBlank() ? List.of() : ranking.oneOrMany();
    }

    /** The id of the result at this rank. Where it is unclear by which of its names the key knows it, none is guessed. */
    String idOf(Value result, int rank, Set<String> known) throws Failure {
        List<Value> names = result.isObject() ? names(result) : List.of(result);
        String id = names.isEmpty() ? "" : id(names.get(0));
        if (id.isEmpty()) {
            throw Failure.grader("result " + rank + " has no id"
                    + (itemKey.isEmpty() ? "; name its field with 'item_key'" : " under " + Words.quote(itemKey)) + ": "
                    + Reasons.show(result));
        } else if (known.contains(id)) {
            return id;
        }
        for (Value other : names) {
            if (known.contains(id(other))) {
                throw Failure.grader("the answer key knows result " + rank + " as " + Reasons.show(other)
                        + ", but its id is " + Words.quote(id) + "; name the field to compare with 'item_key'");
            }
        }
        return result.isText()
                ? SourceNames.leadingLabel(result.text())
                        .map(SourceNames::comparable)
                        .filter(known::contains)
                        .orElse(id)
                : id;
    }

    private Value structured(Value written) {
        return EmbeddedJson.in(written)
                .orElseGet(() ->
                        written.isText() && !separator.isEmpty() ? AnswerKeys.split(written, separator) : written);
    }

    private static boolean maybeSeveral(Value value) {
        return value.isText() && SEVERAL.matcher(value.text().strip()).find();
    }

    /** An object's names, of which the first is its id. */
    private List<Value> names(Value source) {
        return itemKey.isEmpty()
                ? SourceNames.NAMING_FIELDS.stream()
                        .flatMap(field -> SourceNames.valuesOf(field, source).stream())
                        .toList()
                : SourceNames.valuesOf(itemKey, source).stream().limit(1).toList();
    }

    /** The numbers 7 and 7.0 are both the id "7". Empty for what cannot be an id. */
    private static String id(Value name) {
        if (name.isNumber()) {
            return Value.of(name.number().stripTrailingZeros()).text();
        }
        return name.isText() ? SourceNames.comparable(name.text()) : "";
    }

    private static List<Value> gradesIn(Value item) {
        return GRADE_FIELDS.stream()
                .map(item::get)
                .filter(grade -> !grade.isMissing())
                .toList();
    }

    /** An item with no grade is relevant, unless it has a field that is not read, which may say otherwise. */
    private Value gradeOf(Value item) throws Failure {
        List<Value> given = gradesIn(item);
        boolean unread = !gradesIn(item.get("metadata")).isEmpty()
                || item.fields().keySet().stream()
                        .anyMatch(field -> !field.equals(itemKey)
                                && !SourceNames.NAMING_FIELDS.contains(field)
                                && !CONTENT_FIELDS.contains(field));
        if (given.size() > 1 || (given.isEmpty() && unread)) {
            throw AnswerKeys.unusable("an id with one of " + String.join(", ", GRADE_FIELDS), item);
        }
        return given.isEmpty() ? Value.of(1) : given.get(0);
    }

    private static void put(Map<String, Integer> grades, Value name, Value grade) throws Failure {
        String id = id(name);
        if (id.isEmpty()) {
            throw AnswerKeys.unusable("an id", name);
        } else if (!grade.isNumber()
                || grade.number().abs().compareTo(HIGHEST_GRADE) > 0
                || grade.number().stripTrailingZeros().scale() > 0) {
            throw AnswerKeys.unusable("a whole number of up to a million as the grade of " + Words.quote(id), grade);
        }
        Integer earlier = grades.put(id, grade.number().intValue());
        if (earlier != null && earlier != grade.number().intValue()) {
            throw Failure.grader("the answer key gives " + Words.quote(id) + " two different grades");
        }
    }
}
