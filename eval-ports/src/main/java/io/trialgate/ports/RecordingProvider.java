package io.trialgate.ports;

/** Provides a type of target whose responses already exist. */
public interface RecordingProvider extends Provider<Recording> {
    /** Part of the manifest. Change it whenever the same options and rows could give another response. */
    @Override
    String version();
}
