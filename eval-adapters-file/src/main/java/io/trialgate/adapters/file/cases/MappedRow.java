package io.trialgate.adapters.file.cases;

import io.trialgate.adapters.file.rows.Row;
import io.trialgate.domain.Task;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A row whose values are looked up by field. */
record MappedRow(Row row, ColumnLayout layout, AttachmentParser attachmentParser) {
    Location location() {
        return row.location();
    }

    /** This input with the row's attachments. */
    Task task(Value input) {
        if (!has(Field.ATTACHMENTS)) {
            return new Task(input);
        }
        List<Attachment> attachments = attachmentParser.read(this);
        try {
            return new Task(input, attachments);
        } catch (IllegalArgumentException e) {
            throw refuse(Field.ATTACHMENTS, e.getMessage());
        }
    }

    /** True if the row has a column for the field, even an empty one. */
    boolean has(Field field) {
        return layout.bindings(field).length > 0;
    }

    /** The field's value; missing if it is null or an empty cell. */
    Value get(Field field) {
        return emptyAsMissing(parsed(field, raw(field, false)));
    }

    /** Like {@link #get}, but a plain YAML number or boolean is the text that was typed. */
    Value typed(Field field) {
        return emptyAsMissing(typedOrEmpty(field));
    }

    /** Like {@link #typed}, but an empty cell is an empty text. */
    Value typedOrEmpty(Field field) {
        return parsed(field, raw(field, true));
    }

    /** Like {@link #typed}, but a cell that holds a list is its text. */
    Value unparsed(Field field) {
        return emptyAsMissing(raw(field, true));
    }

    /** Parses a field, or returns the fallback if it is missing. A parse error is reported with the field's name. */
    <T> T read(Field field, T fallback, Function<Value, T> parse) {
        Value value = get(field);
        try {
            return value.isMissing() ? fallback : parse.apply(value);
        } catch (IllegalArgumentException e) {
            throw refuse(field, e.getMessage());
        }
    }

    /** Returns the field's YAML source; null if the row is not YAML or the field is not one column. */
    @Nullable
    Spec spec(Field field) {
        Spec spec = row.spec();
        return spec == null || !has(field) || layout.makesObject(field)
                ? null
                : specOf(spec, layout.bindings(field)[0]);
    }

    InvalidInputException refuse(Field field, @Nullable String message) {
        Location location = has(field) ? row.locationOf(layout.bindings(field)[0].column()) : location();
        return new InvalidInputException(location, field.key + ": " + message);
    }

    /** Parses a table's cell. A value that a pointer found inside a cell is already parsed. */
    private Value parsed(Field field, Value value) {
        if (!row.cells()
                || !value.isText()
                || !layout.bindings(field)[0].place().steps().isEmpty()) {
            return value;
        }
        try {
            return TableCells.read(field, value);
        } catch (IllegalArgumentException e) {
            throw refuse(field, e.getMessage());
        }
    }

    private Value emptyAsMissing(Value value) {
        return value.isAbsent()
                        || (row.cells() && value.isText() && value.text().isBlank())
                ? Value.MISSING
                : value;
    }

    private Value raw(Field field, boolean asTyped) {
        ColumnLayout.Binding[] bindings = layout.bindings(field);
        if (bindings.length == 0) {
            return Value.MISSING;
        } else if (!layout.makesObject(field)) {
            return find(bindings[0], asTyped);
        }
        Value.Builder object = Value.object();
        for (ColumnLayout.Binding binding : bindings) {
            object.put(binding.place().name(), find(binding, false));
        }
        return object.size() == 0 ? Value.MISSING : object.build();
    }

    private Value find(ColumnLayout.Binding binding, boolean asTyped) {
        Value value = binding.place().find(row.value().get(binding.column()));
        Spec spec = row.spec();
        if (spec != null && asTyped && (value.isNumber() || value.kind() == Value.Kind.BOOLEAN)) {
            Spec written = specOf(spec, binding);
            return Value.of(written.value().isMissing() ? value.text() : written.text());
        }
        return value;
    }

    private static Spec specOf(Spec row, ColumnLayout.Binding binding) {
        Spec found = row.get(binding.column());
        for (String step : binding.place().steps()) {
            boolean isItem =
                    found.value().isList() && !Pointer.step(found.value(), step).isMissing();
            found = isItem ? found.oneOrMany().get(Integer.parseInt(step)) : found.get(step);
        }
        return found;
    }
}
