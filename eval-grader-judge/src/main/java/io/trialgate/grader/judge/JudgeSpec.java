package io.trialgate.grader.judge;

import io.trialgate.domain.value.Spec;
import io.trialgate.specs.GraderSpec;
import java.util.function.Function;

/** The options of every grader that asks a judge. */
public abstract class JudgeSpec<S extends JudgeSpec<S>> extends GraderSpec<S> {
    JudgeSpec(Spec keys, Function<Spec, S> constructor) {
        super(keys, constructor);
    }

    /** Asks this model in place of the eval's judge. */
    public S judge(Spec model) {
        return with("judge", model);
    }

    /** What the judge must look for, or further guidance for a grader that has its own question. */
    public S rubric(String rubric) {
        return with("rubric", rubric);
    }

    /** Reads the {@link #rubric} from a file, or from {@code classpath:NAME}. */
    public S rubricFile(String path) {
        return with("rubric_file", path);
    }

    /** Does not send the case's images and PDFs to the judge. */
    public S withoutAttachments() {
        return with("attachments", false);
    }
}
