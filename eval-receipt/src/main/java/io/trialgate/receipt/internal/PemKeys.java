package io.trialgate.receipt.internal;

import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;

/** Reads Ed25519 keys as OpenSSL writes them. A refusal is an {@link IllegalArgumentException}, and never quotes the text. */
public final class PemKeys {
    static final String ALGORITHM = "Ed25519";

    private static final String NEW_PRIVATE = "make one with 'openssl genpkey -algorithm ed25519 -out key.pem'";
    private static final String NEW_PUBLIC = "write one with 'openssl pkey -in key.pem -pubout -out key.pub'";

    /** A key that was commented out is no longer trusted. */
    private static final Pattern COMMENT = Pattern.compile("(?m)^\\h*+(?:#|;|// ).*");

    private PemKeys() {}

    public static PrivateKey privateKey(String pem) {
        if (pem.contains("BEGIN ENCRYPTED")) {
            throw new IllegalArgumentException(
                    "the key is encrypted; give it decrypted, as 'openssl pkey -in FILE' prints it");
        }
        List<String> blocks = blocks(pem, "PRIVATE KEY");
        if (blocks.size() != 1) {
            throw new IllegalArgumentException(
                    "expected one block that starts with -----BEGIN PRIVATE KEY-----; " + NEW_PRIVATE);
        }
        try {
            return KeyFactory.getInstance(ALGORITHM).generatePrivate(new PKCS8EncodedKeySpec(decode(blocks.get(0))));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new IllegalArgumentException("the private key is damaged, or not Ed25519; " + NEW_PRIVATE, e);
        }
    }

    /** One key or more, so that a new key can be trusted beside the old one. */
    public static List<PublicKey> publicKeys(String pem) {
        List<PublicKey> keys =
                blocks(pem, "PUBLIC KEY").stream().map(PemKeys::publicKey).toList();
        if (keys.isEmpty()) {
            throw new IllegalArgumentException(
                    "expected a block that starts with -----BEGIN PUBLIC KEY-----; " + NEW_PUBLIC);
        }
        return keys;
    }

    private static PublicKey publicKey(String block) {
        try {
            return KeyFactory.getInstance(ALGORITHM).generatePublic(new X509EncodedKeySpec(decode(block)));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new IllegalArgumentException("the public key is damaged, or not Ed25519; " + NEW_PUBLIC, e);
        }
    }

    private static List<String> blocks(String pem, String label) {
        return Pattern.compile("-----BEGIN " + label + "-----([^-]*+)-----END " + label + "-----")
                .matcher(COMMENT.matcher(pem).replaceAll(""))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    private static byte[] decode(String block) {
        return Base64.getDecoder().decode(block.replaceAll("\\s", ""));
    }
}
