package io.trialgate.domain.value;

import static com.google.common.base.Preconditions.checkArgument;

import java.nio.ByteBuffer;
import java.util.HexFormat;

/** The first 128 bits of a SHA-256: small enough to hold one for each of millions of cases. */
public record Fingerprint(long high, long low) {
    private static final HexFormat HEX = HexFormat.of();

    /** The fingerprint of a value's canonical JSON. */
    public static Fingerprint of(Value value) {
        return JsonWriter.canonical().value(value).fingerprintFrom(0);
    }

    static Fingerprint of(byte[] sha256) {
        ByteBuffer hash = ByteBuffer.wrap(sha256);
        return new Fingerprint(hash.getLong(), hash.getLong());
    }

    /** Reads what {@link #toString} wrote. */
    public static Fingerprint parse(String hex) {
        checkArgument(hex.length() == 32, "a fingerprint has 32 hex digits");
        return new Fingerprint(HexFormat.fromHexDigitsToLong(hex, 0, 16), HexFormat.fromHexDigitsToLong(hex, 16, 32));
    }

    @Override
    public String toString() {
        return HEX.toHexDigits(high).concat(HEX.toHexDigits(low));
    }
}
