package io.trialgate.adapters.file.promptfoo;

import com.google.common.base.Splitter;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a configuration's {@code prompts}. */
final class Prompts {
    private static final Pattern FILE_NAME = Pattern.compile(
            "file://.*|(?:exec|langfuse|portkey|helicone):.*|[^\\s{]*\\.(?:txt|md|j2|jsonl?|ya?ml|csv|[cm]?[jt]s|py|sh|rb)(?::\\w+)?|[^\\s{]*/\\*+");
    private static final Pattern CHAT = Pattern.compile("\\s*+(?:\\[\\s*+\\{\\s*+[\"%]|- role:)");
    private static final Set<String> ROLES = Set.of("system", "developer", "user", "assistant");

    private final ConfigFiles files;
    private final Findings findings;
    private final ConfigSecrets secrets;
    private final Names names = new Names();
    private final List<Prompt> prompts = new ArrayList<>();

    Prompts(ConfigFiles files, Findings findings, ConfigSecrets secrets) {
        this.files = files;
        this.findings = findings;
        this.secrets = secrets;
    }

    /** True if promptfoo would send this text as several messages. */
    static boolean looksLikeChat(String text) {
        return CHAT.matcher(text).lookingAt();
    }

    List<Prompt> read(Spec listed) {
        if (listed.value().isAbsent()) {
            add(Spec.of(Value.of("{{prompt}}"), listed.location()), "", "");
        } else if (listed.value().isObject()) {
            listed.value().fields().forEach((path, label) -> {
                readEntry(Spec.of(Value.of(path), listed.get(path).location()), label.text());
            });
        } else {
            listed.oneOrMany().forEach(this::readItem);
        }
        return prompts;
    }

    private void readItem(Spec item) {
        if (!item.value().isObject()) {
            readEntry(item, "");
        } else if (findings.leaveOtherKeys(item, "a prompt's", Set.of("id", "raw", "label", "display"))
                .isEmpty()) {
            Spec label = item.get(item.get("label").value().isAbsent() ? "id" : "label");
            boolean named = !FILE_NAME.matcher(label.text()).matches();
            readEntry(item.get(item.get("raw").value().isAbsent() ? "id" : "raw"), named ? label.text() : "");
        }
    }

    private void readEntry(Spec entry, String label) {
        if (!entry.value().isText() || !FILE_NAME.matcher(entry.text()).matches()) {
            add(entry, label, label);
            return;
        }
        for (Path file : findings.attempt(() -> files.find(entry)).orElse(List.of())) {
            String name = label.isEmpty()
                    ? String.valueOf(file.getFileName())
                            .replaceFirst("\\.\\w+$", "")
                            .replaceFirst("^prompts$", "prompt")
                    : label;
            findings.attempt(() -> contents(file)).orElse(List.of()).forEach(each -> add(each, name, label));
        }
    }

    private List<Spec> contents(Path file) {
        return switch (ConfigFiles.extension(file)) {
            case "txt" -> separated(ConfigFiles.text(file));
            case "md", "j2" -> List.of(ConfigFiles.text(file));
            case "json", "yaml", "yml" -> List.of(chatFile(file));
            case "jsonl" -> TableTests.rows(file).stream().map(TableTests::spec).toList();
            case "csv" ->
                TableTests.rows(file).stream()
                        .map(row -> TableTests.spec(row).get("prompt"))
                        .toList();
            default ->
                throw new Unsupported(
                        new Problem(new Location(file.toString(), 0), "no prompt is read from this kind of file"));
        };
    }

    private Spec chatFile(Path file) {
        Spec text = ConfigFiles.text(file);
        // A tag or a filter is the likelier cause than the broken JSON that it makes.
        Nunjucks.toMustache(text);
        return files.inline(ConfigFiles.data(file));
    }

    /** The prompts of a text file, which lines of {@code ---} separate. */
    private static List<Spec> separated(Spec file) {
        List<Spec> found = new ArrayList<>();
        List<String> lines = Splitter.onPattern("\r?\n").splitToList(file.text() + "\n---");
        int start = 0;
        for (int i = 0; i < lines.size(); i++) {
            if (lines.get(i).strip().equals("---")) {
                String text = String.join("\n", lines.subList(start, i)).strip();
                if (!text.isEmpty()) {
                    found.add(
                            Spec.of(Value.of(text), new Location(file.location().source(), start + 1)));
                }
                start = i + 1;
            } else if (i == start && lines.get(i).isBlank()) {
                start++;
            }
        }
        return found;
    }

    private void add(Spec source, String name, String label) {
        findings.attempt(() -> template(source))
                .ifPresent(template ->
                        prompts.add(new Prompt(names.claim(secrets.mask(name), "prompt"), label, template, source)));
    }

    private Value template(Spec source) {
        if (secrets.areIn(source.value())) {
            throw new Unsupported(source, "the prompt holds a credential");
        } else if (source.value().isText() && !source.text().isBlank()) {
            String text = Nunjucks.toMustache(source);
            return looksLikeChat(text) ? template(ConfigFiles.parse(source)) : Value.of(text);
        } else if (source.value().items().isEmpty()) {
            throw new Unsupported(source, "the prompt is neither a text nor a list of chat messages");
        }
        List<Value> messages = source.oneOrMany().stream().map(Prompts::message).toList();
        if (!messages.get(messages.size() - 1).get("role").text().equals("user")) {
            throw new Unsupported(source, "chat messages must end with the user's");
        }
        return Value.list(messages);
    }

    private static Value message(Spec message) {
        Spec content = message.get("content");
        List<Value> parts = content.value().items().stream().map(Prompts::part).toList();
        if (!ROLES.contains(message.get("role").text())
                || !(content.value().isText()
                        || parts.stream().anyMatch(part -> part.get("text").isText()))
                || !parts.stream().allMatch(part -> part.get("type").text().matches("text|image_url"))
                || !Set.of("role", "content", "type")
                        .containsAll(message.value().fields().keySet())) {
            throw new Unsupported(
                    message, "only a chat message with a role, a text and perhaps an image's address is carried over");
        }
        Value converted = parts.isEmpty()
                ? content.value()
                : parts.size() == 1 && parts.get(0).fields().size() == 2
                        ? parts.get(0).get("text")
                        : Value.list(parts);
        return Value.object()
                .put("role", message.get("role").value())
                .put("content", Nunjucks.allToMustache(Spec.of(converted, content.location())))
                .build();
    }

    /** A part of a message in the form of OpenAI's chat protocol, where it was in that of Responses. */
    private static Value part(Value part) {
        return switch (part.get("type").text()) {
            case "input_text" -> part.toBuilder().put("type", "text").build();
            case "input_image" ->
                Value.object()
                        .put("type", "image_url")
                        .put(
                                "image_url",
                                Value.object()
                                        .put("url", part.get("image_url"))
                                        .put("detail", part.get("detail"))
                                        .build())
                        .build();
            default -> part;
        };
    }
}
