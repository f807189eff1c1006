package io.trialgate.adapters.file.promptfoo;

import io.trialgate.domain.value.Value;
import java.util.List;

/** Writes the text of {@code eval.yaml}, with a comment above the keys that need one. */
final class EvalFile {
    private final StringBuilder text = new StringBuilder();

    private EvalFile() {}

    static String write(
            String name, Settings settings, Variants variants, List<Value> tools, Suites suites, boolean whole) {
        EvalFile file = new EvalFile();
        file.add(
                "name",
                Value.of(name),
                whole
                        ? "Imported from promptfoo."
                        : "Imported from promptfoo, but not whole. A case cannot pass while it has a todo grader.");
        file.add("target", variants.target(), targetComment(variants));
        file.add(
                "matrix",
                variants.matrix(),
                "`trialgate compare` runs every combination; `run` and `try` use the target above.");
        suites.models().forEach((key, model) -> file.add(key, model, ""));

        file.add(
                "tools",
                tools.isEmpty() || variants.isEmpty() ? Value.MISSING : Value.list(tools),
                "The model's calls are graded, and not carried out.");
        file.add("concurrency", settings.concurrency(), "");
        file.add(
                "suites",
                suites.toValue(),
                suites.ungraded() == 0
                        ? "Every case must pass. To allow some failures, add a gate."
                        : "The ungraded cases had no assertion. Read their outputs with `trialgate try`, or label them with `review`.");
        return file.text.toString();
    }

    private static String targetComment(Variants variants) {
        if (variants.isEmpty()) {
            return "TODO: no provider was carried over with a prompt. Write the target here.";
        }
        return variants.target().get("type").text().equals("recorded")
                ? "The echo provider: each case holds its filled-in prompt, which is graded as the output."
                : "";
    }

    private void add(String key, Value value, String comment) {
        if (!value.isMissing()) {
            text.append(text.isEmpty() ? "" : "\n")
                    .append(comment.isEmpty() ? "" : "# " + comment + "\n")
                    .append(YamlWriter.write(Value.object().put(key, value).build()));
        }
    }
}
