package io.trialgate.runtime.internal.release;

import com.google.common.collect.Lists;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Promotion;
import io.trialgate.store.Chain;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The promotions and revocations that a chain held when this was made. */
public final class Promotions {
    static final String PROMOTION = "promotion";
    static final String REVOCATION = "revocation";

    /** The key under which a promotion lists the runs that its decision and its override were made from. */
    static final String GROUNDS = "rests_on";

    private final Chain chain;
    private final List<Chain.Entry> entries;

    public Promotions(Chain chain) {
        this.chain = chain;
        this.entries = chain.entries();
    }

    /** Every promotion, newest first. A revocation withdraws its run's earlier promotions. */
    public List<Promotion> all() {
        List<Promotion> found = new ArrayList<>();
        Map<Value, Chain.Entry> revocations = new HashMap<>();
        for (Chain.Entry entry : Lists.reverse(entries)) {
            if (entry.kind().equals(REVOCATION)) {
                revocations.put(entry.body().get("run"), entry);
            } else if (entry.kind().equals(PROMOTION)) {
                found.add(from(entry, revocations.get(entry.body().get("run"))));
            }
        }
        return found;
    }

    /** Those that have neither expired nor been revoked, newest first. */
    public List<Promotion> inForce(Instant now) {
        return all().stream().filter(each -> each.lapse(now).isEmpty()).toList();
    }

    /** Withdraws a run's promotions, and returns them as revoked. */
    public List<Promotion> revoke(String run, String by, String reason, Instant now) {
        List<Promotion> standing = all().stream()
                .filter(each -> each.run().equals(run) && each.revocation().isEmpty())
                .toList();
        if (standing.isEmpty()) {
            throw new InvalidInputException("run " + run + " has no promotion to revoke; 'trialgate audit' lists them");
        }
        Value body = Value.object()
                .put("run", run)
                .put("eval", standing.get(0).eval())
                .put("by", by)
                .put("reason", reason)
                .build();
        Chain.Entry revocation = chain.append(REVOCATION, now, body, Map.of());
        return standing.stream().map(each -> from(entryOf(each), revocation)).toList();
    }

    public Chain.Entry entryOf(Promotion promotion) {
        return entries.stream()
                .filter(entry ->
                        entry.at().equals(promotion.at()) && entry.digest().equals(promotion.head()))
                .findFirst()
                .orElseThrow(() ->
                        new InvalidInputException("this store does not hold that promotion of run " + promotion.run()));
    }

    static Promotion from(Chain.Entry entry, Chain.@Nullable Entry revocation) {
        return new Promotion(dated(entry)
                .put("head", entry.digest())
                .put(
                        "revoked",
                        revocation == null ? Value.MISSING : dated(revocation).build())
                .build());
    }

    private static Value.Builder dated(Chain.Entry entry) {
        return entry.body().toBuilder().put("at", entry.at().toString());
    }
}
