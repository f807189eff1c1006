package io.trialgate.domain.gate;

/** The next steps for an eval file. */
record CommandSteps(String eval, NextStep.LineFormatter typed) implements EvalSteps {
    @Override
    public String run() {
        return typed.command("run", eval);
    }

    @Override
    public String runWithBaseline(String baseline) {
        return typed.command("run", eval, "--baseline", baseline);
    }

    @Override
    public String runWithHoldouts() {
        return typed.command("run", eval, "--holdout");
    }

    @Override
    public String resume(String run) {
        return typed.command("run", eval, "--resume", run);
    }

    @Override
    public String regrade(String run) {
        return typed.command("regrade", run, eval);
    }

    @Override
    public String calibrate(String grader) {
        return typed.command("calibrate", eval, "--grader", grader, "--labels", "FILE");
    }

    @Override
    public String verify() {
        return typed.command("verify", eval);
    }
}
