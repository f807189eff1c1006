package io.trialgate.domain.gate;

import io.trialgate.domain.Manifest;
import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The next steps for an eval that was built in Java. */
record JavaSteps(Manifest manifest, NextStep.LineFormatter typed) implements EvalSteps {
    @Override
    public String run() {
        return "trialgate.run(eval)";
    }

    @Override
    public String runWithBaseline(String baseline) {
        String source = baseline.equals("RUN") ? "earlierRun" : "Path.of(" + Value.of(baseline) + ")";
        return "trialgate.run(eval, new RunOptions().baseline(" + source + "))";
    }

    @Override
    public String runWithHoldouts() {
        return "trialgate.run(eval, new RunOptions().holdout())";
    }

    @Override
    public String resume(String run) {
        return "trialgate.resume(eval, " + find(run) + ", new RunOptions())";
    }

    @Override
    public String regrade(String run) {
        return "trialgate.regrade(" + find(run) + ", eval)";
    }

    @Override
    public String calibrate(String grader) {
        return "trialgate.calibrations().calibrate(eval, " + Value.of(grader) + ", labelsFile)";
    }

    @Override
    public String verify() {
        Map<String, Value> identity = manifest.target().get("identity").fields();
        List<String> words = new ArrayList<>(List.of("verify", "--eval", manifest.eval()));
        identity.forEach((name, value) -> words.addAll(List.of("--identity", name + "=" + value.text())));
        return identity.isEmpty() ? "trialgate.releases().verify(eval)" : typed.command(words.toArray(String[]::new));
    }

    private static String find(String run) {
        return "trialgate.find(" + Value.of(run) + ")";
    }
}
