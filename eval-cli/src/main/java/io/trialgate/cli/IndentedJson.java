package io.trialgate.cli;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.util.ArrayList;
import java.util.List;

/** JSON with a line for each value, so that people can read it and review its changes. */
final class IndentedJson {
    private final List<String> lines = new ArrayList<>();

    private IndentedJson() {}

    static List<String> lines(Value value) {
        IndentedJson json = new IndentedJson();
        json.add("", "", value, "");
        return json.lines;
    }

    private void add(String indent, String name, Value value, String comma) {
        List<String> keys = List.copyOf(value.fields().keySet());
        List<Value> parts =
                value.isList() ? value.items() : List.copyOf(value.fields().values());
        if (parts.isEmpty()) {
            lines.add(indent + name + Json.write(value) + comma);
            return;
        }
        lines.add(indent + name + (value.isList() ? "[" : "{"));
        for (int i = 0; i < parts.size(); i++) {
            add(
                    indent + "  ",
                    value.isList() ? "" : Json.write(Value.of(keys.get(i))) + ": ",
                    parts.get(i),
                    i + 1 < parts.size() ? "," : "");
        }
        lines.add(indent + (value.isList() ? "]" : "}") + comma);
    }
}
