package io.trialgate.runtime.internal.load;

import io.trialgate.domain.value.Value;
import java.nio.file.Path;
import java.util.Map;

/**
 * Where an eval was read, and what was overridden in it.
 *
 * @param folder that of its file, or the working folder if it has none
 * @param settings the {@code --set} paths and values as they were given, so they may hold what must not be stored
 */
public record EvalSource(Path folder, Map<String, Value> settings) {}
