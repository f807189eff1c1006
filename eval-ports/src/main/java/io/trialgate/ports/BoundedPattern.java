package io.trialgate.ports;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A regular expression whose matching always ends. Thread-safe. */
public final class BoundedPattern {
    private final Pattern pattern;

    private BoundedPattern(Pattern pattern) {
        this.pattern = pattern;
    }

    /** Compiles Java's syntax, or throws an {@link IllegalArgumentException} with a one-line message. */
    public static BoundedPattern compile(String regex) {
        try {
            return new BoundedPattern(Pattern.compile(regex));
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "not a regular expression: " + e.getDescription() + " near character " + (e.getIndex() + 1), e);
        }
    }

    /**
     * Whether the pattern occurs in the text.
     *
     * @throws Failure the grader's, if the match runs away
     */
    public boolean isFoundIn(String text) throws Failure {
        return pattern.matcher(text).find();
    }

    /**
     * The first group of the last match, or that whole match if the pattern has no group.
     *
     * @throws Failure the grader's, if the match runs away
     */
    public Optional<String> lastGroup(String text) throws Failure {
        Matcher matcher = pattern.matcher(text);
        String last = null;
        while (matcher.find()) {
            last = matcher.group(Math.min(1, matcher.groupCount()));
        }
        return Optional.ofNullable(last);
    }

    @Override
    public String toString() {
        return "/" + pattern.pattern() + "/";
    }
}
