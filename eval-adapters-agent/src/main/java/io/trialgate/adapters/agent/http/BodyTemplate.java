package io.trialgate.adapters.agent.http;

import io.trialgate.domain.Task;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Template;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A JSON tree whose texts are templates. A text that is one variable alone becomes that value, of whatever type. */
@FunctionalInterface
interface BodyTemplate {
    Pattern ONE_VARIABLE = Pattern.compile("\\{\\{\\{?\\s*([\\p{L}\\w][^{}\\s]*)\\s*}?}}");

    /** Throws an {@link IllegalArgumentException} if a template names what the input does not have. */
    Value render(Task task);

    /** Throws an {@link IllegalArgumentException} if a text is no template. */
    static BodyTemplate compile(Value tree) {
        if (tree.isList()) {
            List<BodyTemplate> items =
                    tree.items().stream().map(BodyTemplate::compile).toList();
            return task ->
                    Value.list(items.stream().map(item -> item.render(task)).toList());
        } else if (tree.isObject()) {
            Map<String, BodyTemplate> fields = new LinkedHashMap<>();
            tree.fields().forEach((key, field) -> fields.put(key, compile(field)));
            return task -> {
                Value.Builder object = Value.object();
                fields.forEach((key, field) -> object.put(key, field.render(task)));
                return object.build();
            };
        }
        return tree.isText() && tree.text().contains("{{") ? text(tree.text()) : task -> tree;
    }

    private static BodyTemplate text(String text) {
        Template template = Template.compile(text);
        Matcher variable = ONE_VARIABLE.matcher(text);
        if (!variable.matches()) {
            return task -> Value.of(template.render(task));
        }
        List<String> steps = List.of(variable.group(1).split("\\.", -1));
        Pointer withinInput = new Pointer(steps.subList(steps.get(0).equals("input") ? 1 : 0, steps.size()));
        return task -> {
            Value found = withinInput.find(task.input());
            return found.isMissing() ? Value.of(template.render(task)) : found;
        };
    }
}
