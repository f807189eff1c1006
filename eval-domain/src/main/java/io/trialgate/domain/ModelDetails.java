package io.trialgate.domain;

/**
 * What a model that is the target disclosed beside its last reply.
 *
 * @param revision the model as its provider named it; {@code unknown} if the reply did not say
 * @param reasoning empty if none was disclosed
 * @param cached true if every reply of the trial came from the cache
 * @param partlyCached true if only some did
 */
public record ModelDetails(String revision, Finish finish, String reasoning, boolean cached, boolean partlyCached) {
    /** Stands for the revision of a model that did not state one. */
    public static final String UNKNOWN_REVISION = "unknown";
}
