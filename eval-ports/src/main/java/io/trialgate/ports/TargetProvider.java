package io.trialgate.ports;

/** Provides a type of target that is called. */
public interface TargetProvider extends Provider<Target> {
    /** Part of the manifest. Change it whenever the same options and task could give another response. */
    @Override
    String version();
}
