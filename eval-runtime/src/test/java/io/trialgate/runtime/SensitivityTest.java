package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.ECHO;
import static io.trialgate.runtime.Evals.RIGHT;
import static io.trialgate.runtime.Evals.only;
import static io.trialgate.runtime.Evals.run;
import static io.trialgate.runtime.Evals.suite;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.Governance;
import io.trialgate.domain.health.AcceptedFindings;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SensitivityTest {
    private static Case marked(@Nullable String origin, @Nullable String sensitivity) {
        return Case.builder()
                .input("q")
                .expected("q")
                .governance(new Governance(null, origin, null, sensitivity, null, null, null, AcceptedFindings.NONE))
                .build();
    }

    private static boolean isShown(Suite suite) {
        return only(run(ECHO, suite)).testCase() != null;
    }

    @ParameterizedTest
    @CsvSource({
        "public,true",
        "Internal,true",
        "PUBLIC,true",
        "restricted,false",
        "Confidential,false",
        "pii,false",
        "pubilc,false"
    })
    void onlyPublicAndInternalAreShown(String word, boolean shown) {
        assertThat(isShown(suite("s", marked(null, word)))).isEqualTo(shown);
        assertThat(isShown(suite("s", RIGHT).with("sensitivity", word))).isEqualTo(shown);
        assertThat(isShown(suite("s", RIGHT).with("provenance", Map.of("sensitivity", word))))
                .isEqualTo(shown);
    }

    @Test
    void theStricterOfCaseAndSuiteHolds() {
        assertThat(isShown(suite("s", marked(null, "public")).with("sensitivity", "secret")))
                .isFalse();
        assertThat(isShown(suite("s", marked(null, "secret")).with("sensitivity", "public")))
                .isFalse();
    }

    @Test
    void anImportThatStatedNoSensitivityIsRestrictedUntilItDoes() {
        Map<String, String> provenance = Map.of("source", "production traces in spans.json");
        String origin = "trace " + "0a".repeat(16);
        assertThat(isShown(suite("s", RIGHT).with("provenance", provenance))).isFalse();
        assertThat(isShown(suite("s", RIGHT).with("provenance", provenance).with("sensitivity", "internal")))
                .isTrue();
        assertThat(isShown(suite("s", marked(origin, null)))).isFalse();
        assertThat(isShown(suite("s", marked("run r, s/a, trial 1; " + origin, null))))
                .isFalse();
        assertThat(isShown(suite("s", marked(origin, "internal")))).isTrue();
    }

    @Test
    void aRestrictedSuiteIsExportedOnlyOnRequest() {
        Run run = run(ECHO, suite("s", RIGHT).with("sensitivity", "secret"));
        assertThat(run.cases().of("s")).isEmpty();
        assertThat(run.cases().withRestrictedText().of("s")).hasSize(1);
    }
}
