package io.trialgate.ports;

/** Provides a type of target whose responses already exist. */
public interface RecordingProvider extends Provider<Recording> {}
