package io.trialgate.cli.fuzz;

import static io.trialgate.cli.fuzz.Fuzz.require;
import static io.trialgate.cli.fuzz.Fuzz.scratch;
import static io.trialgate.cli.fuzz.Fuzz.text;

import io.trialgate.domain.privacy.Secrets;
import io.trialgate.runtime.TraceImport;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

final class SecretFuzz implements Fuzz.Parser {
    private static final List<String> PLANTED =
            List.of("kim.q@planted.example", "4242424242424242", "sk-" + "Zq7".repeat(9));

    private final Trialgate trialgate = Trialgate.builder().build();
    private final Path file = scratch(".json");

    @Override
    public List<String> seeds() {
        return List.of(
                "api_key=abcdefgh12345678 Bearer abcdefghij0123456789",
                "postgres://u:pw@host password: hunter22",
                "-----BEGIN PRIVATE KEY-----\nabc\n-----END PRIVATE KEY-----",
                "tel +81 90-1234-5678 〒１００ー０００１ 東京都 個人番号 1234 5678 9012",
                "4111 1111 1111 1111, 123-45-6789, GB82 WEST 1234 5698 7654 32",
                "eyJabcdefgh.abcdefgh.x a@b.example");
    }

    @Override
    public void check(byte[] input) throws IOException {
        String text = text(input);
        int start = 0;
        for (Secrets.Match match : Secrets.find(text)) {
            require(
                    start <= match.start() && match.start() < match.end() && match.end() <= text.length(),
                    "a match out of place");
            start = match.start();
        }
        require(Secrets.find(text).containsAll(Secrets.findHighConfidence(text)), "a sure match that is no match");

        String secret = PLANTED.get(input.length % PLANTED.size());
        Files.writeString(
                file,
                TraceFuzz.span(
                        "gen_ai.prompt.0.role", "user", "gen_ai.prompt.0.content", text + "\n" + secret + "\n" + text));
        trialgate.importTraces(
                TraceImport.of(file),
                row -> require(text.contains(secret) || !row.toString().contains(secret), "a secret was left in"));
    }
}
