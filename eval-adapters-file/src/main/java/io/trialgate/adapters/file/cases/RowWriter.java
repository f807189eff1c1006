package io.trialgate.adapters.file.cases;

import io.trialgate.domain.Case;
import io.trialgate.domain.Script;
import io.trialgate.domain.Task;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.support.json.Json;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Turns fields into the columns that a suite's mapping reads, spelt as its rows already spell them. */
final class RowWriter {
    private final EditableSuite suite;
    private final Collection<String> names;
    private final ColumnLayout layout;

    RowWriter(EditableSuite suite, Collection<String> names) {
        this.suite = suite;
        this.names = names;
        this.layout = new ColumnLayout(List.copyOf(names), suite.mapping());
    }

    /** A new row of these fields and other columns. */
    Value row(Value fields, Value others) {
        Value row = Value.object().build();
        for (Map.Entry<String, Value> given : fields.fields().entrySet()) {
            Field field = Words.requireConstant(Field.class, "field", given.getKey());
            if (field != Field.ID || !isDerivable(fields)) {
                row = merge(row, columns(field, given.getValue()), false, field.key);
            }
        }
        for (Map.Entry<String, Value> other : others.fields().entrySet()) {
            row = merge(
                    row,
                    Value.object()
                            .put(existingSpelling(other.getKey()), other.getValue())
                            .build(),
                    false,
                    other.getKey());
        }
        return row;
    }

    /** The columns of a row that change when it is given these fields. */
    Value changes(Value row, Value fields) {
        Value.Builder changes = Value.object();
        fields.fields()
                .forEach((key, value) -> columns(Words.requireConstant(Field.class, "field", key), value)
                        .fields()
                        .forEach((column, given) -> {
                            Value old = row.get(column);
                            Value merged = merge(CellParser.jsonOrText(old), given, true, key);
                            changes.put(
                                    column, old.isText() && merged.isObject() ? Value.of(Json.write(merged)) : merged);
                        }));
        return changes.build();
    }

    /** True if the id can be derived from a text input or a script, and so needs no column. Other inputs' ids depend on the format. */
    private boolean isDerivable(Value fields) {
        FieldSource stated = suite.mapping().sources().get(Field.ID);
        Value input = fields.get("input");
        Script script = Script.from(fields);
        return layout.bindings(Field.ID).length == 0
                && fields.get(Field.ATTACHMENTS.key).isMissing()
                && (stated == null || stated.places().isEmpty())
                && (input.isText() || (input.isMissing() && !script.isEmpty()))
                && Case.idFor(script.question(new Task(input)))
                        .equals(fields.get("id").text());
    }

    private Value columns(Field field, Value value) {
        FieldSource source = suite.mapping().sources().get(field);
        if (source == null) {
            ColumnLayout.Binding[] bound = layout.bindings(field);
            return Value.object()
                    .put(bound.length == 0 ? field.key : bound[0].column(), value)
                    .build();
        } else if (source.places().isEmpty() || (source.isList() && !value.isObject())) {
            throw cannotHold(field.key, "its 'map' has no place for it");
        }
        Value columns = Value.MISSING;
        for (FieldSource.Place place : source.places()) {
            Value nested = source.isList() ? value.get(place.name()) : value;
            for (int i = place.steps().size() - 1; i >= 0 && !nested.isMissing(); i--) {
                String step = place.steps().get(i);
                nested = step.equals("0")
                        ? Value.list(List.of(nested))
                        : Value.object().put(step, nested).build();
            }
            columns = merge(
                    columns,
                    Value.object().put(existingSpelling(place.column()), nested).build(),
                    false,
                    field.key);
        }
        return columns;
    }

    private String existingSpelling(String column) {
        return names.contains(column)
                ? column
                : names.stream()
                        .filter(name -> Field.normalize(name).equals(Field.normalize(column)))
                        .findFirst()
                        .orElse(column);
    }

    private Value merge(Value old, Value given, boolean replaces, String what) {
        if (old.isAbsent() || given.isMissing() || old.equals(given)) {
            return given.isMissing() ? old : given;
        } else if (old.isObject() && given.isObject()) {
            Value.Builder merged = old.toBuilder();
            given.fields().forEach((key, value) -> merged.put(key, merge(old.get(key), value, replaces, what)));
            return merged.build();
        } else if (old.isList() && given.isList()) {
            return Value.list(IntStream.range(
                            0, Math.max(old.items().size(), given.items().size()))
                    .mapToObj(i -> merge(old.get(i), given.get(i), replaces, what))
                    .toList());
        } else if (old.text().isBlank() || (replaces && !given.isObject() && !given.isList())) {
            return given;
        }
        throw cannotHold(what, "its place there holds something else");
    }

    private InvalidInputException cannotHold(String what, String why) {
        return new InvalidInputException(
                suite.file().at(0),
                "the suite '" + suite.name() + "' cannot hold the case's " + Words.quote(what) + ": " + why);
    }
}
