package io.trialgate.adapters.agent.command;

import io.trialgate.ports.Failure;
import java.util.Map;

/**
 * How a program ended.
 *
 * @param errors the end of its standard error
 * @param isUtf8 false if some of the output's bytes were no text, and were replaced
 */
record ProgramResult(int code, String output, String errors, boolean isUtf8) {
    static final String NOT_UTF_8 =
            "the program's answer is not UTF-8, so some of its characters are unknown; have it print UTF-8";

    /** EX_TEMPFAIL of sysexits.h. */
    private static final int TEMPORARY_FAILURE = 75;

    /** Signals' names by the exit code that each causes, on Linux and macOS alike. */
    private static final Map<Integer, String> SIGNALS =
            Map.of(129, "SIGHUP", 130, "SIGINT", 134, "SIGABRT", 137, "SIGKILL", 139, "SIGSEGV", 143, "SIGTERM");

    ProgramResult(int code, String output, String errors) {
        this(code, output, errors, true);
    }

    /** True if the program was ended by one of the signals that also stop the JVM. */
    boolean wasAskedToStop() {
        return code == 129 || code == 130 || code == 143;
    }

    /** True if the program says that something it depends on was down. */
    boolean isOutage() {
        return code == TEMPORARY_FAILURE;
    }

    /** True if the tool that was to start the program failed, so that its error is the first thing printed. */
    boolean isFailureOf(String tool) {
        return code != 0 && output.isEmpty() && errors.startsWith(tool + ": ");
    }

    /** Why a target that ended so has no answer, and whose fault that is. */
    Failure toFailure() {
        if (isFailureOf(Bubblewrap.NAME)) {
            return Failure.environment("the sandbox did not start: " + errors);
        }
        return isOutage() ? Failure.environment(describe()) : Failure.target(describe());
    }

    String describe() {
        return "the program ended with exit code " + code
                + (SIGNALS.containsKey(code) ? " (" + SIGNALS.get(code) + ")" : "")
                + (errors.isEmpty() ? " and nothing on standard error" : ": " + errors);
    }
}
