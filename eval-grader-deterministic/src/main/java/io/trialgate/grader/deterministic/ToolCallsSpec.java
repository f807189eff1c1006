package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Spec;
import io.trialgate.specs.GraderSpec;
import java.util.List;

/** The options of {@link Graders#toolCalls}. */
public final class ToolCallsSpec extends GraderSpec<ToolCallsSpec> {
    ToolCallsSpec(Spec keys) {
        super(keys, ToolCallsSpec::new);
    }

    /** Counts only the calls of these tools, on both sides. */
    public ToolCallsSpec only(String... tools) {
        return with("only", List.of(tools));
    }

    /** The calls must come in the answer key's order. */
    public ToolCallsSpec inOrder() {
        return with("ordered", true);
    }

    /** Other calls may be made too. */
    public ToolCallsSpec allowingExtraCalls() {
        return with("allow_extra", true);
    }

    /** Each argument in the answer key is a list of allowed values, and {@code ""} among them lets it be left out. */
    public ToolCallsSpec withAlternatives() {
        return with("alternatives", true);
    }

    /** The field in which the answer key's calls hold their arguments. By default, {@code arguments}. */
    public ToolCallsSpec argumentsKey(String field) {
        return with("arguments_key", field);
    }
}
