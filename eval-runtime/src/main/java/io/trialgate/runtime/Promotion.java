package io.trialgate.runtime;

import io.trialgate.domain.value.Value;
import io.trialgate.store.Chain;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A person's approval of the target that a run measured, as the store's chain holds it. */
public final class Promotion {
    static final String KIND = "promotion";
    static final String GROUNDS = "rests_on";
    static final String REVOCATION = "revocation";

    private final Chain.Entry entry;
    private final Chain.@Nullable Entry revocation;

    /** Why the rules were set aside, and until when. */
    public record Overruling(String reason, Instant expires) {}

    /** Who withdrew it, and why. */
    public record Revocation(Instant at, String by, String reason) {}

    Promotion(Chain.Entry entry, Chain.@Nullable Entry revocation) {
        this.entry = entry;
        this.revocation = revocation;
    }

    /** Those in a chain, newest first. A revocation withdraws the promotions of its run that came before it. */
    static List<Promotion> in(List<Chain.Entry> chain) {
        List<Promotion> found = new ArrayList<>();
        Map<Value, Chain.Entry> revoked = new HashMap<>();
        for (int i = chain.size() - 1; i >= 0; i--) {
            Chain.Entry entry = chain.get(i);
            if (entry.kind().equals(REVOCATION)) {
                revoked.put(entry.body().get("run"), entry);
            } else if (entry.kind().equals(KIND)) {
                found.add(new Promotion(entry, revoked.get(entry.body().get("run"))));
            }
        }
        return found;
    }

    /** The id of the run. */
    public String run() {
        return entry.body().get("run").text();
    }

    public String eval() {
        return entry.body().get("eval").text();
    }

    public String approver() {
        return entry.body().get("approver").text();
    }

    public Instant at() {
        return entry.at();
    }

    /** The digest of a part of the run's manifest, such as {@code target}. */
    public String digest(String part) {
        return entry.body().get("digests").get(part).text();
    }

    /** The chain's head just after it. Keep it elsewhere, and an audit can show that nothing up to here was replaced. */
    public String head() {
        return entry.digest();
    }

    public Optional<Overruling> override() {
        Value override = entry.body().get("override");
        return override.isMissing()
                ? Optional.empty()
                : Optional.of(new Overruling(
                        override.get("reason").text(),
                        Instant.parse(override.get("expires").text())));
    }

    public Optional<Revocation> revocation() {
        return Optional.ofNullable(revocation)
                .map(by -> new Revocation(
                        by.at(),
                        by.body().get("by").text(),
                        by.body().get("reason").text()));
    }

    /** Why it no longer holds at this time; empty if it does. */
    public Optional<String> lapse(Instant now) {
        return revocation()
                .map(by -> "was revoked by " + by.by() + " at " + spell(by.at())
                        + (by.reason().isEmpty() ? "" : ": " + by.reason()))
                .or(() -> override()
                        .filter(override -> !now.isBefore(override.expires()))
                        .map(override -> "was an override, which expired at " + spell(override.expires())));
    }

    /** The whole record: with the decision, the failures that were accepted and what an override set aside. */
    public Value toValue() {
        return entry.body().toBuilder()
                .put("at", at().toString())
                .put("head", head())
                .put(
                        "revoked",
                        revocation == null
                                ? Value.MISSING
                                : revocation.body().toBuilder()
                                        .put("at", revocation.at().toString())
                                        .build())
                .build();
    }

    /** The runs that its decision and its override were made from. */
    List<String> grounds() {
        return entry.body().get(GROUNDS).items().stream().map(Value::text).toList();
    }

    Chain.Entry entry() {
        return entry;
    }

    private static String spell(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
