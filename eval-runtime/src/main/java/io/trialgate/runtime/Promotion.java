package io.trialgate.runtime;

import io.trialgate.domain.release.ReleaseFacts;
import io.trialgate.domain.value.Value;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/**
 * A person's approval of the target that a run measured.
 *
 * @param json the whole record, with the decision, the failures that were accepted and what an override set aside
 */
public record Promotion(Value json) {

    /** Why the rules were set aside, and until when. */
    public record Overruling(String reason, Instant expires) {}

    /**
     * Who withdrew it, and why.
     *
     * @param head the chain's head just after the revocation
     */
    public record Revocation(Instant at, String by, String reason, String head) {
        /** Such as "revoked by on-call at 2027-01-02T09:31:00Z: an incident". */
        public String describe() {
            return "revoked by " + by + " at " + format(at) + (reason.isEmpty() ? "" : ": " + reason);
        }
    }

    /** The id of the run. */
    public String run() {
        return json.get("run").text();
    }

    /** The name of the eval. */
    public String eval() {
        return json.get("eval").text();
    }

    /** Who approved it, by their own word. */
    public String approver() {
        return json.get("approver").text();
    }

    /** When it was approved. */
    public Instant at() {
        return Instant.parse(json.get("at").text());
    }

    /** The digest of a part of the run's manifest, such as {@code target}. */
    public String digest(String part) {
        return json.get("digests").get(part).text();
    }

    /** The chain's head just after it. Keep it elsewhere, and an audit can show that nothing up to here was replaced. */
    public String head() {
        return json.get("head").text();
    }

    /** What the approver was shown of the suites, the build's identity and the cases that had changed. */
    public ReleaseFacts facts() {
        return ReleaseFacts.from(json.get("facts"));
    }

    /** Why the rules were set aside; empty if they were not. */
    public Optional<Overruling> override() {
        Value override = json.get("override");
        return override.isMissing()
                ? Optional.empty()
                : Optional.of(new Overruling(
                        override.get("reason").text(),
                        Instant.parse(override.get("expires").text())));
    }

    /** Who withdrew it; empty if nobody has. */
    public Optional<Revocation> revocation() {
        Value revoked = json.get("revoked");
        return revoked.isMissing()
                ? Optional.empty()
                : Optional.of(new Revocation(
                        Instant.parse(revoked.get("at").text()),
                        revoked.get("by").text(),
                        revoked.get("reason").text(),
                        revoked.get("head").text()));
    }

    /** Why it no longer holds at this time; empty if it does. */
    public Optional<String> lapse(Instant now) {
        return revocation()
                .map(revocation -> "was " + revocation.describe())
                .or(() -> override()
                        .filter(override -> !now.isBefore(override.expires()))
                        .map(override -> "was an override, which expired at " + format(override.expires())));
    }

    /** As {@code trialgate promote --json} prints it. */
    public Value toValue() {
        return json;
    }

    private static String format(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
