package io.trialgate.support.io;

import java.io.IOException;
import java.nio.file.Path;

/** Gives each file one spelling, so that paths can be compared. */
public final class RealPaths {
    private RealPaths() {}

    /** Follows every link, also on the way to a path that does not exist yet. */
    public static Path of(Path path) {
        Path absolute = path.toAbsolutePath();
        Path existing = absolute;
        while (existing != null) {
            try {
                Path real = existing.toRealPath();
                return existing.equals(absolute)
                        ? real
                        : real.resolve(rest(existing, absolute)).normalize();
            } catch (IOException notThere) {
                existing = existing.getParent();
            }
        }
        return absolute;
    }

    private static Path rest(Path start, Path whole) {
        return whole.subpath(start.getNameCount(), whole.getNameCount());
    }
}
