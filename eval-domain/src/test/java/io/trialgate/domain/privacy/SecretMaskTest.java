package io.trialgate.domain.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SecretMaskTest {
    @Test
    void aSecretIsMaskedWholeAndNoFieldIsLost() {
        Value value = Value.from(
                Map.of("josé.garcía@example.com", 1, "o'neil@example.com", "db://app:p@k9Lm2Qw@localhost/x"));
        SecretMask mask = new SecretMask(SecretMask.PIECE_OF_EVIDENCE);
        mask.add(value.text(), Secrets.find(value.text()));

        Value masked = mask.apply(value);

        assertThat(masked.fields()).hasSize(2);
        assertThat(masked.text()).doesNotContain("jos", "o'", "k9Lm");
    }

    private static final String KEY = "sk-" + "Zq81mVx0Lp47TtRb93KdWy25";

    private static SecretMask maskOf(int width, String text) {
        SecretMask mask = new SecretMask(width);
        mask.add(text, Secrets.findHighConfidence(text));
        return mask;
    }

    @Test
    void aQuoteIsMaskedThoughCutShortOrNormalised() {
        SecretMask mask = maskOf(SecretMask.PIECE_OF_QUOTE, KEY + " and 4111 1111 1111 1111");
        assertThat(mask.apply("found \"" + KEY.substring(0, 14) + "…\"")).isEqualTo("found \"[masked api_key]…\"");
        assertThat(mask.apply("found " + KEY.toLowerCase(Locale.ROOT) + ".")).isEqualTo("found [masked api_key].");
        assertThat(mask.apply("read 4,111,111,111,111,111 here")).isEqualTo("read [masked card] here");
        assertThat(mask.apply("nothing of it")).isEqualTo("nothing of it");
    }

    @Test
    void evidenceKeepsAWordThatIsOnlyASmallPartOfASecret() {
        SecretMask mask = maskOf(SecretMask.PIECE_OF_EVIDENCE, "assistant@shop.example");
        assertThat(mask.apply(Value.from(Map.of(
                        "role", "assistant", "assistant@shop.example", List.of(7, "to assistant@shop.example")))))
                .isEqualTo(Value.from(Map.of("role", "assistant", "[masked email]", List.of(7, "to [masked email]"))));
    }

    @Test
    void marksNameTheirKinds() {
        assertThat(SecretMask.marksIn(maskOf(SecretMask.PIECE_OF_EVIDENCE, KEY).apply(KEY)))
                .containsExactly(Secrets.Kind.API_KEY);
    }
}
