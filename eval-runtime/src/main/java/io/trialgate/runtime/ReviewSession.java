package io.trialgate.runtime;

import io.trialgate.domain.review.ReviewItem;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Shows trials to one reviewer, in a fixed shuffled order, and takes their labels. It keeps no cursor, so that asking
 * twice, or from two tabs, does no harm.
 */
public interface ReviewSession {
    /** The name that the labels will carry. */
    String reviewer();

    /**
     * The first item that this reviewer has not labelled, after the one with this key; empty after the last.
     * To skip an item, ask for the one after it. To come back to those that were skipped, start again.
     *
     * @param after an item's key, or the empty text to start at the top
     * @throws IllegalArgumentException if no item has the key
     */
    Optional<ReviewItem> next(String after);

    /**
     * An item that was seen before, labelled or not, to go back to it.
     *
     * @throws IllegalArgumentException if no item has the key
     */
    ReviewItem item(String key);

    /**
     * Stores a label, which is durable when this returns. It supersedes this reviewer's earlier one for the item. If
     * it could not be stored, this throws an unchecked exception whose message the reviewer is shown.
     *
     * @param note empty if there is none
     * @param spent how long the reviewer looked at the item
     * @throws IllegalArgumentException if no item has the key, or the choice is not one of the item's
     */
    void label(String key, ReviewItem.Choice choice, String note, Duration spent);

    /**
     * Takes back this reviewer's latest label for an item, if they gave one. The one before it counts again.
     *
     * @throws IllegalArgumentException if no item has the key
     */
    void withdraw(String key);

    /** The keys of the items that this reviewer has labelled, in the session's order. */
    List<String> labelled();

    /** How far the session has come. */
    Progress progress();

    /** How many of the items this reviewer has labelled. */
    record Progress(int labelled, int total) {}
}
