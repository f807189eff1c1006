package io.trialgate.receipt;

import io.trialgate.receipt.internal.Envelope;
import io.trialgate.receipt.internal.JsonObject;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Optional;

/**
 * The signed form of a promotion. One that {@link #verify} or a {@link ReceiptVerifier} returns has been checked.
 *
 * @param run the id of the run that was promoted
 * @param decision that run's decision, which is {@code pass} unless there is an override
 * @param override the approver's reason for setting obstacles aside; empty if there were none
 * @param digests the SHA-256 of the manifest and of each of its parts, such as {@code target}
 * @param address a digest of where the build was measured, if it is a service that did not report its identity
 * @param storeFormat the format in which the promotion is stored, which says how the target's digest was made
 * @param promotion the digest of the promotion's entry in the store's chain
 * @param head the chain's head when the receipt was signed
 */
public record Receipt(
        String eval,
        String run,
        String decision,
        String approver,
        Instant promoted,
        Optional<String> override,
        Map<String, String> digests,
        BuildIdentity identity,
        Optional<String> address,
        int storeFormat,
        String promotion,
        String head,
        Instant issued,
        Instant expires) {

    /**
     * Checks that a receipt vouches for this build now. A service calls it when it starts.
     *
     * @param publicKey a PEM file with the keys to trust
     * @param identity the build's own, such as {@code Map.of("git", commit)}
     * @throws ReceiptException if it does not, or cannot be read
     * @throws IllegalArgumentException if there is no usable public key
     */
    public static Receipt verify(Path receipt, Path publicKey, String eval, Map<String, String> identity) {
        return ReceiptVerifier.trusting(publicKey).verify(receipt, eval, identity);
    }

    static Receipt from(JsonObject statement) {
        if (!statement.text("_type").equals(Envelope.STATEMENT_TYPE)
                || !statement.text("predicateType").equals(Envelope.PREDICATE_TYPE)) {
            throw JsonObject.malformed("its statement is no promotion, or is from a newer Trialgate");
        }
        JsonObject fields = statement.object("predicate");
        JsonObject identity = fields.object("identity");
        try {
            return new Receipt(
                    fields.text("eval"),
                    fields.text("run"),
                    fields.text("decision"),
                    fields.text("approver"),
                    Instant.parse(fields.text("at")),
                    fields.has("override")
                            ? Optional.of(fields.object("override").text("reason"))
                            : Optional.empty(),
                    fields.texts("digests"),
                    new BuildIdentity(identity.texts("stated"), identity.texts("reported")),
                    fields.has("address") ? Optional.of(fields.text("address")) : Optional.empty(),
                    Integer.parseInt(fields.text("format")),
                    fields.text("promotion"),
                    fields.text("head"),
                    Instant.parse(fields.text("issued")),
                    Instant.parse(fields.text("expires")));
        } catch (DateTimeParseException | NumberFormatException e) {
            throw JsonObject.malformed("a time or a number in it cannot be read");
        }
    }
}
