package io.trialgate.adapters.file.cases;

import io.trialgate.domain.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The data that moves with a row although it is no part of the case. */
final class MovedRow {
    private MovedRow() {}

    /** Adds the row's recorded response to the case's fields. */
    static Value withResponse(Value fields, MappedRow row) {
        Value.Builder all = fields.toBuilder();
        for (Field field : Field.Part.RESPONSE.fields()) {
            all.put(field.key, field == Field.OUTPUT ? row.typedOrEmpty(field) : ResponseParser.structured(row, field));
        }
        return all.build();
    }

    /** The columns, and the parts of columns, that no field is read from. */
    static Value unmapped(MappedRow row) {
        Map<String, Value> columns = new LinkedHashMap<>(row.row().value().fields());
        for (Field field : Field.values()) {
            for (ColumnLayout.Binding binding : row.layout().bindings(field)) {
                columns.computeIfPresent(
                        binding.column(),
                        (name, value) -> without(value, binding.place().steps()));
            }
        }
        columns.values().removeIf(value -> row.row().cells() && value.text().isEmpty());
        return Value.from(columns);
    }

    private static Value without(Value value, List<String> steps) {
        Value whole = CellParser.jsonOrText(value);
        if (steps.isEmpty() || !whole.isObject()) {
            return steps.isEmpty() ? Value.MISSING : whole;
        }
        Value.Builder rest = Value.object();
        whole.fields()
                .forEach((key, field) -> rest.put(
                        key, key.equals(steps.get(0)) ? without(field, steps.subList(1, steps.size())) : field));
        return rest.size() == 0 ? Value.MISSING : rest.build();
    }

    /** The case's fields, with its attachments where the row has them. */
    static Value withOwnPaths(Value fields, MappedRow row) {
        String key = Field.ATTACHMENTS.key;
        return fields.get(key).isMissing()
                ? fields
                : fields.toBuilder()
                        .put(key, Value.from(row.attachmentParser().paths(row)))
                        .build();
    }
}
