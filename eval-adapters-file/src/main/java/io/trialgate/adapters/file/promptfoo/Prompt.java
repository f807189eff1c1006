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
        return isChat() ? template : Value.list(List.of(message("user", template.text())));
    }

    static Value message(String role, String content) {
        return Value.object().put("role", role).put("content", content).build();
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

    /** The prompt with its last text changed. */
    Prompt withLastText(String text) {
        if (!isChat()) {
            return with(Value.of(text));
        }
        List<Value> all = new ArrayList<>(template.items());
        all.add(message(all.remove(all.size() - 1).get("role").text(), text));
        return with(Value.list(all));
    }

    /** What is sent for one case; chat messages are JSON. */
    String render(Value variables) {
        Value filled = template.mapTexts(text -> Nunjucks.render(text, variables));
        return isChat() ? Json.write(filled) : filled.text();
    }
}
