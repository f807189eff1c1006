package io.trialgate.adapters.file.promptfoo;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.util.ArrayList;
import java.util.List;

/**
 * A prompt as Mustache.
 *
 * @param name a name for its file
 * @param label what a provider's {@code prompts} may call it
 * @param template a text, or a list of chat messages
 */
record Prompt(String name, String label, Value template, Spec source) {
    boolean isChat() {
        return template.isList();
    }

    /** The prompt as chat messages. */
    Value messages() {
        return isChat()
                ? template
                : Value.list(List.of(Value.object()
                        .put("role", "user")
                        .put("content", template)
                        .build()));
    }

    boolean hasSystemMessage() {
        return template.items().stream()
                .anyMatch(each -> each.get("role").text().matches("system|developer"));
    }

    List<String> texts() {
        return messages().items().stream()
                .map(each -> each.get("content").text())
                .toList();
    }

    List<String> variables() {
        return texts().stream()
                .flatMap(text -> Nunjucks.variables(text).stream())
                .toList();
    }

    Prompt with(Value changed) {
        return new Prompt(name, label, changed, source);
    }

    /** The text of the last message, or the first of its texts if it has parts. */
    String lastText() {
        Value content = messages().get(messages().items().size() - 1).get("content");
        return content.items().stream()
                .map(part -> part.get("text"))
                .filter(Value::isText)
                .findFirst()
                .orElse(content)
                .text();
    }

    Prompt withLastText(String text) {
        if (!isChat()) {
            return with(Value.of(text));
        }
        List<Value> all = new ArrayList<>(template.items());
        Value last = all.remove(all.size() - 1);
        all.add(last.toBuilder()
                .put("content", last.get("content").mapTexts(each -> each.equals(lastText()) ? text : each))
                .build());
        return with(Value.list(all));
    }

    /** What is sent for one case; chat messages are JSON. */
    String render(Value variables) {
        Value filled = template.mapTexts(text -> Nunjucks.render(text, variables));
        return isChat() ? Json.write(filled) : filled.text();
    }
}
