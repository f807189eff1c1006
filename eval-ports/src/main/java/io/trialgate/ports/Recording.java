package io.trialgate.ports;

/** A target whose responses were recorded beforehand. They come with the cases, and nothing is called. */
public interface Recording {
    /** The suite's cases, each with its responses. It reads the options that a {@link CaseSourceProvider} would. */
    CaseSource cases(Options suite);
}
