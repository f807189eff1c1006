package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Spec;
import io.trialgate.specs.GraderSpec;

/** The options of a measure of what was retrieved, such as {@link Graders#recall}. */
public final class RankingSpec extends GraderSpec<RankingSpec> {
    RankingSpec(Spec keys) {
        super(keys, RankingSpec::new);
    }

    /** Counts only the first k results. By default, all. */
    public RankingSpec top(int k) {
        return with("k", k);
    }

    /** The field that holds a result's id. */
    public RankingSpec itemKey(String field) {
        return with("item_key", field);
    }

    /** What stands between the ids of a text. */
    public RankingSpec separatedBy(String separator) {
        return with("separator", separator);
    }
}
