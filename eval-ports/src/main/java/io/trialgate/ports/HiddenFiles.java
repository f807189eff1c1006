package io.trialgate.ports;

import java.nio.file.Path;
import java.util.Set;

/**
 * What a target must not be able to read in one run.
 *
 * @param paths the eval file, the files of cases and fixtures, and the store's folder, which may not exist yet
 * @param holdout whether the run takes a holdout suite
 */
public record HiddenFiles(Set<Path> paths, boolean holdout) {
    public HiddenFiles {
        paths = Set.copyOf(paths);
    }
}
