package io.trialgate.domain.agreement;

import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Krippendorff's α: one, less the disagreement within items over the disagreement among all their ratings. It is 1 for
 * full agreement, 0 for what chance would give, and below 0 for systematic disagreement. {@link Ratings} computes it.
 *
 * @param value empty if α is undefined; {@link #whyUndefined} then says why
 * @param sharedItems the items with two ratings or more, which are the only ones that count
 * @param blanks the ratings that were left out for having no label
 */
public record Alpha(
        Level level, OptionalDouble value, int items, int sharedItems, int raters, int ratings, int blanks) {
    public Optional<String> whyUndefined() {
        if (value.isPresent()) {
            return Optional.empty();
        }
        return Optional.of(
                sharedItems == 0
                        ? "no item has two ratings"
                        : "all the labels that can be compared are the same, so agreement cannot be told from chance");
    }
}
