package io.trialgate.testkit;

import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** What tells JUnit how a test ended. None has a stack trace, which would show only JUnit's own code. */
final class Signals {
    private Signals() {}

    static AssertionError failed(String message) {
        return bare(new AssertionFailedError(message));
    }

    /** Not an assertion, so that reports count it as an error and not as the target's failure. */
    static RuntimeException unresolved(String message) {
        return bare(new IllegalStateException(message));
    }

    static RuntimeException aborted(String message) {
        return bare(new TestAbortedException(message));
    }

    private static <T extends Throwable> T bare(T signal) {
        signal.setStackTrace(new StackTraceElement[0]);
        return signal;
    }
}
