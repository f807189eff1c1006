package io.trialgate.domain.value;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The one hash function behind every digest. */
public final class Sha256 {
    private static final MessageDigest FRESH = fresh();

    private Sha256() {}

    /** The digest of a value's canonical JSON, in hex. */
    public static String of(Value value) {
        return of(JsonWriter.canonical().value(value).toBytes());
    }

    public static String of(byte[] bytes) {
        MessageDigest digest = start();
        digest.update(bytes);
        return finish(digest);
    }

    /** An empty digest, for content that comes in pieces. */
    public static MessageDigest start() {
        try {
            // A copy is much cheaper than a provider look-up, and there are several for each case.
            return (MessageDigest) FRESH.clone();
        } catch (CloneNotSupportedException e) {
            return fresh();
        }
    }

    public static String finish(MessageDigest digest) {
        return HexFormat.of().formatHex(digest.digest());
    }

    private static MessageDigest fresh() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }
}
