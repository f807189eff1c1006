package io.trialgate.ports;

/** A target whose responses were recorded beforehand. They come with the cases, and nothing is called. */
public interface Recording {
    /** The suite's cases, each with its responses. It reads the options that a {@link CaseSourceProvider} would. */
    CaseSource cases(Options suite);

    /** False if no response has the time of its first token. A rule on that time is then refused before the run. */
    default boolean mayTimeFirstToken() {
        return true;
    }
}
