package io.trialgate.adapters.agent.command;

import java.util.Map;

/**
 * How a program ended.
 *
 * @param errors the end of its standard error
 */
record Ending(int code, String output, String errors) {
    /** EX_TEMPFAIL of sysexits.h. */
    private static final int TEMPORARY_FAILURE = 75;

    /** By the code that a program ends with when the signal ends it, on Linux and macOS alike. */
    private static final Map<Integer, String> SIGNALS =
            Map.of(129, "SIGHUP", 130, "SIGINT", 134, "SIGABRT", 137, "SIGKILL", 139, "SIGSEGV", 143, "SIGTERM");

    /** Whether it was by one of the signals that also stop the JVM. */
    boolean wasAskedToStop() {
        return code == 129 || code == 130 || code == 143;
    }

    /** Whether the program says that something it depends on was down. */
    boolean isOutage() {
        return code == TEMPORARY_FAILURE;
    }

    /** Whether it is the complaint of a tool that was to start the program, and so the first thing printed. */
    boolean isFailureOf(String tool) {
        return code != 0 && output.isEmpty() && errors.startsWith(tool + ": ");
    }

    String describe() {
        return "the program ended with exit code " + code
                + (SIGNALS.containsKey(code) ? " (" + SIGNALS.get(code) + ")" : "")
                + (errors.isEmpty() ? " and nothing on standard error" : ": " + errors);
    }
}
