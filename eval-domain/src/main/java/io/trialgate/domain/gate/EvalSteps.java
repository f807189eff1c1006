package io.trialgate.domain.gate;

import io.trialgate.domain.Manifest;
import io.trialgate.domain.value.Value;

/** Words the next steps that need the eval itself: as commands for an eval file, and as calls for an eval that was built in Java. */
public interface EvalSteps {
    /** The key of a run's context that is true if its eval was built in Java, where the command cannot load it. */
    String IN_JAVA = "in_java";

    String run();

    String runWithBaseline(String baseline);

    String runWithHoldouts();

    String resume(String run);

    String regrade(String run);

    String calibrate(String grader);

    String verify();

    /** The steps for a run with this manifest and context. {@code evalFile} may be a placeholder. */
    static EvalSteps of(Manifest manifest, Value context, String evalFile, NextStep.LineFormatter typed) {
        return context.get(IN_JAVA).isTrue() ? new JavaSteps(manifest, typed) : new CommandSteps(evalFile, typed);
    }
}
