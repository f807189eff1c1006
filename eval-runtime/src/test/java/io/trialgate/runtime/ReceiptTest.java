package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.suite;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Response;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Task;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Target;
import io.trialgate.receipt.Receipt;
import io.trialgate.receipt.ReceiptException;
import io.trialgate.receipt.ReceiptVerifier;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReceiptTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static final Approval OWNER = Approval.by("release-owner");
    private static final Map<String, String> BUILD = Map.of("git", "3f2a1c9");
    private static final Duration DAY = Duration.ofDays(1);

    @TempDir
    Path folder;

    private final Trialgate trialgate =
            Trialgate.builder().clock(Clock.fixed(NOW, ZoneOffset.UTC)).build();
    private final Releases releases = trialgate.releases();
    private final KeyPair keys = newKeys("Ed25519");

    @Test
    void aKeyThatIsCommentedOutIsNotTrusted() {
        Run run = trialgate.run(Evals.eval(Evals.ECHO, suite("s", Evals.RIGHT)));
        releases.promote(run, OWNER);
        String json = releases.receipt(run.id(), keys.getPrivate(), DAY).json();
        String both = pem("PUBLIC", keys.getPublic()).replaceAll("(?m)^", "# ") + "\n"
                + pem("PUBLIC", newKeys("Ed25519").getPublic());

        assertRefused(() -> ReceiptVerifier.trusting(both).verify(json, "demo", BUILD), "key");
    }

    @Test
    void aReceiptHoldsForItsEvalAndBuildUntilItLapses() throws IOException {
        Run run = trialgate.run(Evals.eval(Evals.ECHO, suite("s", Evals.RIGHT)));
        Promotion promotion = releases.promote(run, OWNER);
        String json = releases.receipt(
                        run.id(), Files.writeString(folder.resolve("key.pem"), pem("PRIVATE", keys.getPrivate())))
                .json();

        Receipt receipt = verifierAt(NOW).verify(json, "demo", BUILD);
        assertThat(receipt.digests()).isEqualTo(run.manifest().digests());
        assertThat(List.of(receipt.approver(), receipt.decision(), receipt.head()))
                .containsExactly("release-owner", "pass", promotion.head());
        assertThat(receipt.expires()).isEqualTo(NOW.plus(Duration.ofDays(30)));
        assertRefused(() -> verifierAt(receipt.expires()).verify(json, "demo", BUILD), "lapsed");
        assertRefused(() -> verifierAt(NOW).verify(json, "other", BUILD), "for the eval 'demo'");
        assertRefused(() -> verifierAt(NOW).verify(json, "demo", Map.of("git", "0000000")), "another build");
        assertRefused(
                () -> ReceiptVerifier.trusting(pem("PUBLIC", newKeys("Ed25519").getPublic()))
                        .verify(json, "demo", BUILD),
                "another key");
    }

    @Test
    void anOverrideEndsItsReceiptAndNoCaseIsNamed() throws Exception {
        Run run = trialgate.run(
                Evals.eval(Evals.ECHO, suite(SuiteKind.CRITICAL, "s", Case.of("ticket-17", "my address", "yes"))));
        releases.promote(run, OWNER.override("a demo", NOW.plusSeconds(60)).accept("ticket-17"));
        String json = releases.receipt(run.id(), keys.getPrivate(), DAY).json();

        Receipt receipt = verifierAt(NOW).verify(json, "demo", BUILD);
        assertThat(receipt.override()).contains("a demo");
        assertThat(receipt.expires()).isEqualTo(NOW.plusSeconds(60));
        assertThat(new String(
                        Base64.getDecoder()
                                .decode(Json.parse(json).get("payload").text()),
                        UTF_8))
                .doesNotContain("ticket-17", "my address");
    }

    @Test
    void onlyAPromotionThatHoldsIsSigned() {
        Run run = trialgate.run(Evals.eval(Evals.ECHO, suite("s", Evals.RIGHT)));
        assertNotSigned(run, "never promoted");
        releases.promote(run, OWNER);
        trialgate.run(Evals.eval(Evals.ECHO, suite(SuiteKind.CRITICAL, "s", Evals.WRONG)));
        assertNotSigned(run, "critical failure");
        releases.revoke(run.id(), "on-call", "an incident");
        assertNotSigned(run, "revoked");
    }

    @Test
    void aServiceIsKnownByWhatItReportedAndNotByWhatWasOnlyStated() {
        Target service = new Target() {
            @Override
            public Response run(Task task, Attempt attempt) {
                return Response.of("yes");
            }

            @Override
            public boolean statesIdentity() {
                return true;
            }

            @Override
            public Value identity() {
                return Value.from(Map.of("build", Map.of("number", 42)));
            }
        };
        Run run = trialgate.run(Evals.eval(service, suite("s", Evals.RIGHT)));
        releases.promote(run, OWNER);
        String json = releases.receipt(run.id(), keys.getPrivate(), DAY).json();

        assertThat(verifierAt(NOW)
                        .verify(json, "demo", Map.of("build.number", "42"))
                        .run())
                .isEqualTo(run.id());
        assertRefused(() -> verifierAt(NOW).verify(json, "demo", BUILD), "build.number=42");
        assertThat(releases.verify("demo", new Identity(BUILD)).isVerified()).isFalse();
    }

    @Test
    void noChangeOfOneCharacterGivesAnotherReceiptOrAnotherException() {
        Run run = trialgate.run(Evals.eval(Evals.ECHO, suite("s", Evals.RIGHT)));
        releases.promote(run, OWNER);
        String json = releases.receipt(run.id(), keys.getPrivate(), DAY).json();
        ReceiptVerifier verifier = verifierAt(NOW);
        Receipt original = verifier.verify(json, "demo", BUILD);
        Random random = new Random(1);
        for (int i = 0; i < 500; i++) {
            StringBuilder edited = new StringBuilder(json);
            edited.setCharAt(random.nextInt(json.length()), (char) (' ' + random.nextInt(95)));
            try {
                assertThat(verifier.verify(edited.toString(), "demo", BUILD)).isEqualTo(original);
            } catch (ReceiptException refusal) {
                assertThat(refusal).hasMessageContaining("receipt");
            }
        }
    }

    @Test
    void aKeyOfAnotherKindIsRefusedWithoutBeingQuoted() throws IOException {
        Path key = Files.writeString(
                folder.resolve("key.pem"), pem("PRIVATE", newKeys("EC").getPrivate()));
        assertThatThrownBy(() -> releases.receipt("any", key))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("key.pem", "not Ed25519", "openssl genpkey")
                .hasMessageNotContaining(Files.readAllLines(key).get(1));
    }

    private void assertNotSigned(Run run, String why) {
        assertThatThrownBy(() -> releases.receipt(run.id(), keys.getPrivate(), DAY))
                .isInstanceOf(NotPromotedException.class)
                .hasMessageContaining(why);
    }

    private static void assertRefused(ThrowingCallable check, String why) {
        assertThatThrownBy(check).isInstanceOf(ReceiptException.class).hasMessageContaining(why);
    }

    /** It trusts an older key too. */
    private ReceiptVerifier verifierAt(Instant now) {
        return ReceiptVerifier.trusting(pem("PUBLIC", newKeys("Ed25519").getPublic()) + pem("PUBLIC", keys.getPublic()))
                .withClock(Clock.fixed(now, ZoneOffset.UTC));
    }

    private static String pem(String kind, Key key) {
        return "-----BEGIN %s KEY-----\r\n%s\r\n-----END %s KEY-----\r\n"
                .formatted(kind, Base64.getMimeEncoder().encodeToString(key.getEncoded()), kind);
    }

    private static KeyPair newKeys(String algorithm) {
        try {
            return KeyPairGenerator.getInstance(algorithm).generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }
}
