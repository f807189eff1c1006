package io.trialgate.adapters.agent.http;

import io.trialgate.adapters.agent.TurnRequest;
import io.trialgate.domain.Task;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.support.text.InputUse;
import io.trialgate.support.text.Template;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A JSON tree whose texts are templates. A text that is one variable alone becomes that value, of whatever type. */
@FunctionalInterface
interface BodyTemplate {
    Pattern ONE_VARIABLE = Pattern.compile("\\{\\{\\{?\\s*([\\p{L}\\w][^{}\\s]*)\\s*}?}}");

    /** The default body, which is what a program reads. */
    BodyTemplate DEFAULT = TurnRequest::toValue;

    /** Throws an {@link IllegalArgumentException} if a template names what is not there. */
    Value render(TurnRequest turn);

    /** Throws an {@link IllegalArgumentException} if the body would not pass this task on. */
    default void requireUseOfInput(Task task) {}

    /** True if the body passes this variable on. */
    default boolean uses(String variable) {
        return true;
    }

    /** Throws an {@link IllegalArgumentException} if a text is no template. */
    static BodyTemplate compile(Value tree) {
        List<Template> texts = new ArrayList<>();
        BodyTemplate whole = compile(tree, texts);
        return new BodyTemplate() {
            @Override
            public Value render(TurnRequest turn) {
                return whole.render(turn);
            }

            @Override
            public boolean uses(String variable) {
                return texts.stream().anyMatch(text -> text.names(variable));
            }

            @Override
            public void requireUseOfInput(Task task) {
                InputUse.require(texts, task, Set.of(TurnRequest.MESSAGES));
            }
        };
    }

    private static BodyTemplate compile(Value tree, List<Template> texts) {
        if (tree.isList()) {
            List<BodyTemplate> items =
                    tree.items().stream().map(item -> compile(item, texts)).toList();
            return turn ->
                    Value.list(items.stream().map(item -> item.render(turn)).toList());
        } else if (tree.isObject()) {
            Map<String, BodyTemplate> fields = new LinkedHashMap<>();
            tree.fields().forEach((key, field) -> fields.put(key, compile(field, texts)));
            return turn -> {
                Value.Builder object = Value.object();
                fields.forEach((key, field) -> object.put(key, field.render(turn)));
                return object.build();
            };
        }
        return tree.isText() ? text(tree.text(), texts) : turn -> tree;
    }

    private static BodyTemplate text(String text, List<Template> texts) {
        Template template = Template.compile(text);
        texts.add(template);
        Matcher variable = ONE_VARIABLE.matcher(text);
        Pointer path =
                variable.matches() ? new Pointer(List.of(variable.group(1).split("\\.", -1))) : null;
        return turn -> {
            Value found = path == null ? Value.MISSING : path.find(turn.variables());
            return found.isMissing() ? Value.of(template.render(turn.variables())) : found;
        };
    }
}
