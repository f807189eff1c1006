package io.trialgate.runtime;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.release.Obstacle;
import java.util.List;

/** A run may not be promoted, and nothing was recorded. The message has a line for each obstacle. */
public final class PromotionRefusedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<Obstacle> obstacles;

    /** A refusal for these reasons. */
    public PromotionRefusedException(List<Obstacle> obstacles) {
        super(obstacles.stream().map(Obstacle::toString).collect(joining("\n")));
        this.obstacles = List.copyOf(obstacles);
    }

    /** All that stands in the way of the promotion. */
    public List<Obstacle> obstacles() {
        return obstacles;
    }
}
