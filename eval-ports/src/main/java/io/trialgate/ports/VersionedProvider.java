package io.trialgate.ports;

/** The type and version of a provider whose version is in the manifest: that of a grader, a target or a model. */
public abstract class VersionedProvider<T> implements Provider<T> {
    private final String type;
    private final String version;

    protected VersionedProvider(String type, String version) {
        this.type = type;
        this.version = version;
    }

    @Override
    public final String type() {
        return type;
    }

    @Override
    public final String version() {
        return version;
    }
}
