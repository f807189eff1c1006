package io.trialgate.adapters.file.cases;

import io.trialgate.domain.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a row holds beside its case, and must take along when it moves. */
final class RowRemains {
    private RowRemains() {}

    /** The case's fields and the row's recorded ones. */
    static Value withResponse(Value fields, MappedRow row) {
        Value.Builder all = fields.toBuilder();
        for (Field field : Field.Part.RESPONSE.fields()) {
            all.put(field.key, field == Field.OUTPUT ? row.typedOrEmpty(field) : Responses.structured(row, field));
        }
        return all.build();
    }

    /** The columns, and the parts of columns, that no field is read from. */
    static Value unmapped(MappedRow row) {
        Map<String, Value> columns = new LinkedHashMap<>(row.row().value().fields());
        for (Field field : Field.values()) {
            for (Layout.Binding binding : row.layout().bindings(field)) {
                columns.computeIfPresent(
                        binding.column(),
                        (name, value) -> without(value, binding.place().steps()));
            }
        }
        columns.values().removeIf(value -> row.row().cells() && value.text().isEmpty());
        return Value.from(columns);
    }

    private static Value without(Value value, List<String> steps) {
        Value whole = Cells.jsonOrText(value);
        if (steps.isEmpty() || !whole.isObject()) {
            return steps.isEmpty() ? Value.MISSING : whole;
        }
        Value.Builder rest = Value.object();
        whole.fields()
                .forEach((key, field) -> rest.put(
                        key, key.equals(steps.get(0)) ? without(field, steps.subList(1, steps.size())) : field));
        return rest.size() == 0 ? Value.MISSING : rest.build();
    }
}
