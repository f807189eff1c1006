package io.trialgate.ports;

/** Something went wrong in an adapter, and whose fault it was. It is an expected outcome, so it has no stack trace. */
public final class Failure extends Exception {
    private static final long serialVersionUID = 1;

    /** Whose fault it was. */
    public enum Kind {
        TARGET,
        ENVIRONMENT,
        GRADER,
        UNREADABLE
    }

    private final Kind kind;

    private Failure(Kind kind, String message) {
        super(message, null, false, false);
        this.kind = kind;
    }

    /** The target's own fault, such as a crash or a context overflow. The trial counts as a failure. */
    public static Failure target(String message) {
        return new Failure(Kind.TARGET, message);
    }

    /** Not the target's fault, such as an outage. The trial is unresolved. */
    public static Failure environment(String message) {
        return new Failure(Kind.ENVIRONMENT, message);
    }

    /** The answer key is unusable, or the grader could reach no verdict. The trial is unresolved. */
    public static Failure grader(String message) {
        return new Failure(Kind.GRADER, message);
    }

    /** The actual value is missing or not of the form to be graded. The grade is a fail, negated or not. */
    public static Failure unreadable(String message) {
        return new Failure(Kind.UNREADABLE, message);
    }

    public Kind kind() {
        return kind;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
