package io.trialgate.ports;

/**
 * Provides a type of model, which can then be a target or a judge. The runtime reads {@code system}, {@code system_file},
 * {@code prompt}, {@code prompt_file}, {@code messages}, {@code call_tools}, {@code max_turns},
 * {@code retries}, {@code request_timeout}, {@code requests_per_minute} and {@code price} itself.
 */
public interface ModelProvider extends Provider<Model> {
    /** Part of the manifest. Change it whenever the same options and request could give another reply. */
    @Override
    String version();
}
