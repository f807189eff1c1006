package io.trialgate.domain.value;

/**
 * Where something was written.
 *
 * @param source a file as the user named it, or words such as {@code --set}; empty for Java code
 * @param line from 1, or 0 if there is none
 */
public record Location(String source, int line) {
    public static final Location NONE = new Location("", 0);

    @Override
    public String toString() {
        return line > 0 ? source + ":" + line : source;
    }
}
