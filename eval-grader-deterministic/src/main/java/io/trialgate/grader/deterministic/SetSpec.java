package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Spec;
import io.trialgate.specs.GraderSpec;

/** The options of {@link Graders#set()}. */
public final class SetSpec extends GraderSpec<SetSpec> {
    SetSpec(Spec keys) {
        super(keys, SetSpec::new);
    }

    /** The least precision and the least recall that pass. By default, the items must be the same. */
    public SetSpec min(double share) {
        return with("min", share);
    }

    /** The least share of the output's items that must be in the answer key. */
    public SetSpec minPrecision(double share) {
        return with("min_precision", share);
    }

    /** The least share of the answer key's items that must be in the output. */
    public SetSpec minRecall(double share) {
        return with("min_recall", share);
    }

    /** Splits a text here, instead of reading it as JSON. */
    public SetSpec separatedBy(String separator) {
        return with("separator", separator);
    }

    /** Compares objects by this field. */
    public SetSpec itemKey(String field) {
        return with("item_key", field);
    }

    /** Takes upper and lower case for the same. */
    public SetSpec ignoringCase() {
        return with("ignore_case", true);
    }
}
