package io.trialgate.runtime.internal.release;

import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.TextFiles;
import io.trialgate.receipt.BuildIdentity;
import io.trialgate.receipt.Receipt;
import io.trialgate.receipt.ReceiptException;
import io.trialgate.receipt.internal.Envelope;
import io.trialgate.receipt.internal.PemKeys;
import io.trialgate.runtime.Promotion;
import io.trialgate.runtime.SignedReceipt;
import io.trialgate.runtime.internal.pipeline.ReportedIdentity;
import io.trialgate.store.RunStore;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Signs the receipt of a promotion, and checks a target against a receipt. */
public final class Receipts {
    private static final int MAX_KEY_SIZE = 1 << 20;

    private Receipts() {}

    public static PrivateKey readKey(Path pem) {
        try {
            return PemKeys.privateKey(TextFiles.read(pem, MAX_KEY_SIZE));
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException(pem + ": " + e.getMessage());
        }
    }

    /** Signs a run's newest promotion, if that holds. The statement is made field by field, so that no case's id or text gets into it. */
    public static SignedReceipt sign(RunStore runStore, Clock clock, String run, PrivateKey key, Duration validFor) {
        Promotions promotions = new Promotions(runStore.chain());
        Promotion promotion = new Verifier(runStore, clock).requireValidPromotion(run, promotions);
        Instant now = clock.instant();
        Instant wanted = now.plus(validFor);
        Instant expires = promotion
                .override()
                .map(Promotion.Overruling::expires)
                .filter(wanted::isAfter)
                .orElse(wanted);
        BuildIdentity identity =
                identityOf(runStore.require(run).record().manifest().target());

        Value.Builder predicate = Value.object();
        Stream.of("eval", "run", "decision", "approver", "at", "digests", Promotions.ADDRESS)
                .forEach(name -> predicate.put(name, promotion.json().get(name)));
        promotion
                .override()
                .ifPresent(override -> predicate.put(
                        "override",
                        Value.object()
                                .put("reason", override.reason())
                                .put("expires", override.expires().toString())
                                .build()));
        predicate
                .put(
                        "identity",
                        Value.object()
                                .put("stated", Value.from(identity.stated()))
                                .put("reported", Value.from(identity.reported()))
                                .build())
                .put("format", promotions.entryOf(promotion).format())
                .put("promotion", promotion.head())
                .put("head", promotions.head())
                .put("issued", now.toString())
                .put("expires", expires.toString());
        Value statement = Value.object()
                .put("_type", Envelope.STATEMENT_TYPE)
                .put(
                        "subject",
                        Value.from(List.of(Map.of(
                                "name", promotion.eval(), "digest", Map.of("sha256", promotion.digest("target"))))))
                .put("predicateType", Envelope.PREDICATE_TYPE)
                .put("predicate", predicate.build())
                .build();
        return new SignedReceipt(
                Envelope.sign(JsonWriter.canonical().value(statement).toBytes(), key), promotion, expires);
    }

    /** Throws unless the receipt is for this target, at this address. */
    public static void requireTarget(Receipt receipt, Value target, Optional<String> address) {
        if (!Verifier.digestIn(receipt.storeFormat(), target)
                .equals(receipt.digests().get("target"))) {
            throw new ReceiptException("the receipt is for another build, that of run " + receipt.run()
                    + "; with the store, 'trialgate verify' says what differs");
        } else if (!Verifier.holdsAt(address, receipt.address())) {
            throw new ReceiptException(Verifier.OTHER_ADDRESS);
        }
    }

    /** The identity in a manifest's target. */
    static BuildIdentity identityOf(Value target) {
        Value reported = target.get(ReportedIdentity.KEY);
        return new BuildIdentity(
                parts(target.get("identity")),
                parts(
                        reported.isObject()
                                ? reported
                                : Value.object()
                                        .put(BuildIdentity.PLAIN_TEXT, reported)
                                        .build()));
    }

    /** Nested names are joined by dots. If that would give two parts one name, the outer object stays whole. */
    private static Map<String, String> parts(Value object) {
        Map<String, String> parts = new TreeMap<>();
        object.fields().forEach((name, value) -> {
            if (value.fields().isEmpty()
                    || object.fields().keySet().stream().anyMatch(other -> other.startsWith(name + "."))) {
                parts.put(name, value.text());
            } else {
                parts(value).forEach((inner, text) -> parts.put(name + "." + inner, text));
            }
        });
        return parts;
    }
}
