package io.trialgate.testkit;

import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** The exceptions that tell JUnit how a test ended. None has a stack trace, which would show only JUnit's own code. */
final class TestOutcomes {
    private TestOutcomes() {}

    static AssertionError failed(String message) {
        return withoutStackTrace(new AssertionFailedError(message));
    }

    /** Not an assertion, so that reports count it as an error and not as the target's failure. */
    static RuntimeException unresolved(String message) {
        return withoutStackTrace(new IllegalStateException(message));
    }

    static RuntimeException aborted(String message) {
        return withoutStackTrace(new TestAbortedException(message));
    }

    private static <T extends Throwable> T withoutStackTrace(T signal) {
        signal.setStackTrace(new StackTraceElement[0]);
        return signal;
    }
}
