package io.trialgate.ports;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Location;
import java.util.List;

/** An eval, a file or an argument was refused, and nothing was run. The message has a line for each problem. */
public final class InvalidInputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<Problem> problems;
    private final boolean more;

    InvalidInputException(List<Problem> problems, boolean more) {
        super(problems.stream().map(Problem::toString).collect(joining("\n")) + (more ? "\n… and more problems" : ""));
        this.problems = List.copyOf(problems);
        this.more = more;
    }

    /** One problem at a place in a file. */
    public InvalidInputException(Location location, String message) {
        this(List.of(new Problem(location, message)), false);
    }

    /** One problem that has no place. */
    public InvalidInputException(String message) {
        this(Location.NONE, message);
    }

    /** Ends the building of something whose problem is among those collected. */
    public static InvalidInputException alreadyReported() {
        return new InvalidInputException(List.of(), false);
    }

    /** Every problem that was found, each with its place. */
    public List<Problem> problems() {
        return problems;
    }

    /** Whether there were more problems than are listed. */
    public boolean hasMore() {
        return more;
    }
}
