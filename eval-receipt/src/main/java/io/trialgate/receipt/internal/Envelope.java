package io.trialgate.receipt.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.receipt.ReceiptException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.util.Base64;
import java.util.List;

/** A DSSE envelope around an in-toto statement, signed with Ed25519. */
public final class Envelope {
    public static final String STATEMENT_TYPE = "https://in-toto.io/Statement/v1";
    public static final String PREDICATE_TYPE = "urn:trialgate:promotion:1";

    private static final String PAYLOAD_TYPE = "application/vnd.in-toto+json";
    private static final int MAX_SIGNATURES = 20;

    private Envelope() {}

    /** The envelope, as one line of JSON. */
    public static String sign(byte[] statement, PrivateKey key) {
        try {
            Signature signer = Signature.getInstance(PemKeys.ALGORITHM);
            signer.initSign(key);
            signer.update(signedBytes(statement));
            Base64.Encoder base64 = Base64.getEncoder();
            return "{\"payloadType\":\"%s\",\"payload\":\"%s\",\"signatures\":[{\"sig\":\"%s\"}]}\n"
                    .formatted(PAYLOAD_TYPE, base64.encodeToString(statement), base64.encodeToString(signer.sign()));
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException("a receipt is signed with an Ed25519 key, not " + key.getAlgorithm(), e);
        }
    }

    /** The statement, which is parsed only once one of the keys is known to have signed it. */
    public static JsonObject open(byte[] json, List<PublicKey> keys) {
        JsonObject envelope = JsonObject.parse(json);
        List<JsonObject> signatures = envelope.objects("signatures");
        if (!envelope.text("payloadType").equals(PAYLOAD_TYPE)) {
            throw JsonObject.malformed("it holds no in-toto statement");
        } else if (signatures.size() > MAX_SIGNATURES) {
            throw JsonObject.malformed("it has more than " + MAX_SIGNATURES + " signatures");
        }
        byte[] statement = decode(envelope, "payload");
        for (JsonObject signature : signatures) {
            if (keys.stream().anyMatch(key -> isSigned(statement, decode(signature, "sig"), key))) {
                return JsonObject.parse(statement);
            }
        }
        throw new ReceiptException("the receipt was signed with another key, or has been changed since");
    }

    private static boolean isSigned(byte[] statement, byte[] signature, PublicKey key) {
        try {
            Signature verifier = Signature.getInstance(PemKeys.ALGORITHM);
            verifier.initVerify(key);
            verifier.update(signedBytes(statement));
            return verifier.verify(signature);
        } catch (GeneralSecurityException malformed) {
            return false;
        }
    }

    /** DSSE's pre-authentication encoding, by which the signature covers the payload's type too. */
    private static byte[] signedBytes(byte[] payload) {
        byte[] start =
                ("DSSEv1 " + PAYLOAD_TYPE.length() + " " + PAYLOAD_TYPE + " " + payload.length + " ").getBytes(UTF_8);
        return ByteBuffer.allocate(start.length + payload.length)
                .put(start)
                .put(payload)
                .array();
    }

    /** DSSE allows both of Base64's alphabets. */
    private static byte[] decode(JsonObject object, String key) {
        try {
            return Base64.getDecoder().decode(object.text(key).replace('-', '+').replace('_', '/'));
        } catch (IllegalArgumentException e) {
            throw JsonObject.malformed("'" + key + "' is not Base64");
        }
    }
}
