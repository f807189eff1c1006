package io.trialgate.adapters.agent.http;

import io.trialgate.adapters.agent.mcp.ToolServer;
import io.trialgate.domain.Task;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.support.text.Template;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A JSON tree whose texts are templates. A text that is one variable alone becomes that value, of whatever type. */
@FunctionalInterface
interface BodyTemplate {
    Pattern ONE_VARIABLE = Pattern.compile("\\{\\{\\{?\\s*([\\p{L}\\w][^{}\\s]*)\\s*}?}}");

    /** The default body: the input, {@code tools_url} and {@code workdir}. */
    BodyTemplate USUAL = ToolServer::request;

    /**
     * Throws an {@link IllegalArgumentException} if a template names what is not there.
     *
     * @param access variables beside the input's, from {@link ToolServer}
     */
    Value render(Task task, Value access);

    /** Throws an {@link IllegalArgumentException} if the body would not pass this task on. */
    default void requireUseOfInput(Task task) {}

    /** Throws an {@link IllegalArgumentException} if a text is no template. */
    static BodyTemplate compile(Value tree) {
        List<Template> texts = new ArrayList<>();
        BodyTemplate whole = compile(tree, texts);
        return new BodyTemplate() {
            @Override
            public Value render(Task task, Value access) {
                return whole.render(task, access);
            }

            @Override
            public void requireUseOfInput(Task task) {
                Template.requireUseOfInput(texts, task);
            }
        };
    }

    private static BodyTemplate compile(Value tree, List<Template> texts) {
        if (tree.isList()) {
            List<BodyTemplate> items =
                    tree.items().stream().map(item -> compile(item, texts)).toList();
            return (task, access) -> Value.list(
                    items.stream().map(item -> item.render(task, access)).toList());
        } else if (tree.isObject()) {
            Map<String, BodyTemplate> fields = new LinkedHashMap<>();
            tree.fields().forEach((key, field) -> fields.put(key, compile(field, texts)));
            return (task, access) -> {
                Value.Builder object = Value.object();
                fields.forEach((key, field) -> object.put(key, field.render(task, access)));
                return object.build();
            };
        }
        return tree.isText() ? text(tree.text(), texts) : (task, access) -> tree;
    }

    private static BodyTemplate text(String text, List<Template> texts) {
        Template template = Template.compile(text);
        texts.add(template);
        Matcher variable = ONE_VARIABLE.matcher(text);
        if (!variable.matches()) {
            return (task, access) -> Value.of(template.render(task, access));
        }
        List<String> steps = List.of(variable.group(1).split("\\.", -1));
        Pointer path = new Pointer(steps);
        return (task, access) -> {
            Value found = path.find(Template.variables(task));
            return found.isMissing() || !access.get(steps.get(0)).isMissing()
                    ? Value.of(template.render(task, access))
                    : found;
        };
    }
}
