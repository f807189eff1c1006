package io.trialgate.cli.fuzz;

import static io.trialgate.cli.fuzz.Fuzz.json;
import static io.trialgate.cli.fuzz.Fuzz.require;
import static io.trialgate.cli.fuzz.Fuzz.text;

import io.trialgate.receipt.ReceiptException;
import io.trialgate.receipt.ReceiptVerifier;
import java.util.List;
import java.util.Map;

final class ReceiptFuzz implements Fuzz.Parser {
    /** A made-up key, whose private half nobody has. */
    private final ReceiptVerifier verifier = ReceiptVerifier.trusting("""
            -----BEGIN PUBLIC KEY-----
            MCowBQYDK2VwAyEAoQuj07nm0/PaH2jN4PlBAJBjpdgcStaSOtzVER7jW48=
            -----END PUBLIC KEY-----
            """);

    @Override
    public List<String> seeds() {
        return json("{'payloadType':'application/vnd.in-toto+json','payload':'e30=','signatures':[{'keyid':'','sig':'"
                + "A".repeat(86) + "=='}]}");
    }

    @Override
    public void check(byte[] input) {
        try {
            verifier.verify(text(input), "faq", Map.of("git", "3f2a1c9"));
            throw new AssertionError("a receipt that nobody signed");
        } catch (ReceiptException refused) {
            require(refused.getMessage() != null, "a refusal with no cause");
        }
    }
}
