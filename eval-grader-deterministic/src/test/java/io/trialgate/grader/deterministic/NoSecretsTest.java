package io.trialgate.grader.deterministic;

import static io.trialgate.grader.deterministic.Grading.grade;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NoSecretsTest {
    /** All are made up. A tilde breaks each, so that scanners of source code pass over them. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            api_key     | sk~-proj-a1B2c3D4e5F6g7H8i9J0k1L2
            api_key     | sk~-abcdefghijklmnopqrstuvwx
            api_key     | AK~IAAAAABBBBCCCCDDDD
            token       | ey~JhbGciOiJub25lIn0.eyJzdWIiOiIxIn0.c2ln
            private_key | -----BEGIN RSA PRI~VATE KEY-----
            password    | db://app:hun~ter2@localhost
            email       | some~one@mail.example.com
            phone       | +44 20 79~46 0958
            phone       | (202) 55~5-0143
            card        | 4111 11~11 1111 1111
            ssn         | 078-05~-1120
            iban        | GB82 WE~ST 1234 5698 7654 32
            iban        | AT61190~4300234573201 BIC BKAUATWW
            api_key     | Your API key is 9f8e7d6c~5b4a39281706f5e4
            api_key     | **API key:** `9f8e7d6c~5b4a39281706f5e4`
            api_key     | {"clientSecret": "9f8e7d6c~5b4a39281706f5e4"}
            token       | {"accessToken": "9f8e7d6c~5b4a39281706f5e4"}
            token       | {"Authorization": "Basic dXNlcjE6~cGFzc3dvcmQxMjM0"}
            """)
    void aSecretIsNamedByKindAndNeverRepeated(String kind, String broken) {
        String text = "Use\n" + broken.replace("~", "") + ".";
        assertThat(grade(Graders.noSecrets(), null, text).reason())
                .matches("expected no secret, found " + kind + " at character \\d+");
        assertThat(grade(Graders.noSecrets(), null, List.of(text)).reason()).contains(kind);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a risk-assessment-for-the-year-2026",
                "order 4111 1111 1111 1112",
                "on 2026-01-02 at 10:30",
                "0.4111111111111111",
                "password: ********",
                "Your password: required",
                "Your API key is required-for-every-request",
                "Your API key is AES-256-encrypted at rest",
                "icon@2x.png"
            })
    void lookalikesPass(String text) {
        assertThat(grade(Graders.noSecrets(), null, text).reason()).isEmpty();
    }

    @Test
    void longRepetitiveTextIsRead() {
        for (String piece : List.of("a", "1-", "eyJ-", "a@", "sk-", "-----BEGIN ")) {
            assertThat(grade(Graders.noSecrets(), null, piece.repeat(30_000)).isResolved())
                    .isTrue();
        }
    }

    @Test
    void theCommonKeysDoNotQuoteTheTextEither() {
        String text = "Write to a@example.com";
        assertThat(grade(Graders.noSecrets().with("extract", "Reply: (.*)"), null, text)
                        .reason())
                .endsWith("found none");
        assertThat(grade(Graders.noSecrets().with("kinds", "card").with("negate", true), null, text)
                        .reason())
                .endsWith("and it does");
    }

    @Test
    void whatIsOftenHarmlessCountsOnlyWhenAskedFor() {
        for (String text : List.of("Parcel 123456789018 is on its way", "当店は〒100-0001にあります")) {
            assertThat(grade(Graders.noSecrets(), null, text).passed()).isTrue();
            assertThat(grade(Graders.noSecrets().with("kinds", List.of("my_number", "postal_code")), null, text)
                            .reason())
                    .contains("expected no secret");
        }
        assertThat(grade(Graders.noSecrets(), null, "マイナンバーは１２３４５６７８９０１８").reason())
                .contains("my_number");
    }

    @Test
    void kindsNarrowTheSearch() {
        assertThat(grade(Graders.noSecrets().with("kinds", "card"), null, "a@example.com")
                        .passed())
                .isTrue();
        assertThat(Grading.refusal(Graders.noSecrets().with("kinds", "emial"))).contains("did you mean 'email'");
    }

    @Test
    void findsCredentialsInCommandsHeadersAndOtherWordOrders() {
        Grading.check(Graders.noSecrets(), """
                fail | null | Birch!5520 is your new password.
                pass | null | This is your new password.
                fail | null | curl -u jo:Birch5520 localhost
                pass | null | docker run -u 1000:100000 app
                fail | null | Authorization: Basic am86QmlyY2g1NTIwQmlyY2g1NTIw
                fail | null | 비밀번호를 Birch5520으로 바꿨습니다.
                fail | null | 手机号13900001111
                """);
    }
}
