package io.trialgate.receipt;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.receipt.internal.Envelope;
import io.trialgate.receipt.internal.PemKeys;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.PublicKey;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;

/** Checks receipts against the public keys that it trusts. It reaches no store and no network. Immutable. */
public final class ReceiptVerifier {
    private static final int MAX_FILE_SIZE = 1 << 20;

    private final List<PublicKey> keys;
    private final Clock clock;

    private ReceiptVerifier(List<PublicKey> keys, Clock clock) {
        this.keys = keys;
        this.clock = clock;
    }

    /**
     * Trusts the Ed25519 public keys in a PEM file.
     *
     * @throws IllegalArgumentException if it cannot be read, or holds none
     */
    public static ReceiptVerifier trusting(Path pem) {
        try {
            return trusting(new String(read(pem), UTF_8));
        } catch (IOException | IllegalArgumentException e) {
            throw new IllegalArgumentException(pem + ": " + cause(e), e);
        }
    }

    /** Like {@link #trusting(Path)}, for the text of such a file. */
    public static ReceiptVerifier trusting(String pem) {
        return new ReceiptVerifier(PemKeys.publicKeys(pem), Clock.systemUTC());
    }

    /** A copy that asks this clock whether a receipt has lapsed. */
    public ReceiptVerifier withClock(Clock other) {
        return new ReceiptVerifier(keys, other);
    }

    /**
     * Returns the receipt if a trusted key signed it, it has not lapsed, and it is for this eval and this build.
     *
     * @throws ReceiptException if not
     * @see BuildIdentity#matches
     */
    public Receipt verify(Path receipt, String eval, Map<String, String> identity) {
        return requireIdentity(verifyForAnyBuild(receipt, eval), identity);
    }

    /** Like {@link #verify(Path, String, Map)}, for a receipt's text, as from a variable or a resource. */
    public Receipt verify(String receipt, String eval, Map<String, String> identity) {
        return requireIdentity(open(receipt.getBytes(UTF_8), eval), identity);
    }

    /** Checks all but which build the receipt is for. The caller must compare that itself, by the target's digest. */
    public Receipt verifyForAnyBuild(Path receipt, String eval) {
        try {
            return open(read(receipt), eval);
        } catch (IOException e) {
            throw new ReceiptException("the receipt " + receipt + " cannot be read: " + cause(e));
        }
    }

    private Receipt open(byte[] json, String eval) {
        Receipt receipt = Receipt.from(Envelope.open(json, keys));
        if (!receipt.eval().equals(eval)) {
            throw new ReceiptException("the receipt is for the eval '" + receipt.eval() + "', not '" + eval + "'");
        } else if (!clock.instant().isBefore(receipt.expires())) {
            throw new ReceiptException("the receipt lapsed at "
                    + receipt.expires().truncatedTo(ChronoUnit.SECONDS)
                    + "; if the promotion still holds, sign a new one with 'trialgate receipt " + receipt.run() + "'");
        }
        return receipt;
    }

    private static Receipt requireIdentity(Receipt receipt, Map<String, String> identity) {
        if (!receipt.identity().matches(identity)) {
            throw new ReceiptException("the receipt is for another build: its identity is " + receipt.identity()
                    + ", and this one's is " + BuildIdentity.describe(identity));
        }
        return receipt;
    }

    private static byte[] read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] content = in.readNBytes(MAX_FILE_SIZE);
            if (in.read() >= 0) {
                throw new IOException("it is larger than the limit of 1 MB");
            }
            return content;
        }
    }

    private static String cause(Exception failure) {
        return failure instanceof NoSuchFileException
                ? "there is no such file"
                : failure instanceof AccessDeniedException ? "permission denied" : String.valueOf(failure.getMessage());
    }
}
