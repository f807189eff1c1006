package io.trialgate.grader.judge;

import io.trialgate.domain.value.Spec;
import java.util.List;

/** The options of {@link Judges#rubric()} and {@link Judges#dimensions}. */
public final class RubricSpec extends JudgeSpec<RubricSpec> {
    RubricSpec(Spec keys) {
        super(keys, RubricSpec::new);
    }

    /** The worst and the best score of a dimension. By default, 1 and 5. */
    public RubricSpec scale(int worst, int best) {
        return with("scale", List.of(worst, best));
    }
}
