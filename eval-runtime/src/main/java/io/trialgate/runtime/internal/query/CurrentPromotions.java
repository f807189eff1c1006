package io.trialgate.runtime.internal.query;

import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Promotion;
import io.trialgate.runtime.internal.release.Promotions;
import io.trialgate.store.Chain;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A store's promotions, which are read again only when its chain has grown. Thread-safe. */
public final class CurrentPromotions {
    private final Chain chain;
    private String version = "";
    private @Nullable Promotions promotions;

    public CurrentPromotions(Chain chain) {
        this.chain = chain;
    }

    /** Throws {@link InvalidInputException} if the chain is damaged. */
    public synchronized Promotions get() {
        String current = chain.version();
        if (promotions == null || !current.equals(version)) {
            promotions = new Promotions(chain);
            version = current;
        }
        return promotions;
    }

    /** Every promotion, newest first; none if the chain is damaged. */
    public List<Promotion> readable() {
        try {
            return get().all();
        } catch (InvalidInputException damage) {
            return List.of();
        }
    }

    /** Why the chain cannot be read, if it cannot. */
    public Optional<String> damage() {
        try {
            var unused = get();
            return Optional.empty();
        } catch (InvalidInputException damage) {
            return Optional.of(String.valueOf(damage.getMessage()));
        }
    }
}
