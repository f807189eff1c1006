package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Spec;
import io.trialgate.specs.GraderSpec;
import java.util.List;

/** The options of {@link Graders#jsonEquals}. */
public final class JsonEqualsSpec extends GraderSpec<JsonEqualsSpec> {
    JsonEqualsSpec(Spec keys) {
        super(keys, JsonEqualsSpec::new);
    }

    /** The output's objects may have fields that the answer key's lack. */
    public JsonEqualsSpec allowingExtraFields() {
        return with("subset", true);
    }

    /** Lists match in any order. */
    public JsonEqualsSpec inAnyOrder() {
        return with("any_order", true);
    }

    /** Leaves out these names of fields, or JSON Pointers in which {@code *} is any step. */
    public JsonEqualsSpec ignoring(String... fields) {
        return with("ignore", List.of(fields));
    }
}
