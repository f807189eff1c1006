package io.trialgate.domain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestTest {
    private final Manifest manifest =
            new Manifest("demo", Value.of(1), Value.of(2), Value.of(3), Value.of(4), Value.of(5));

    @ParameterizedTest
    @ValueSource(strings = {"eval", "dataset", "target", "evaluator", "gate", "harness"})
    void aChangedPartIsNamedAndMovesTheDigest(String part) {
        Manifest changed =
                Manifest.from(manifest.toValue().toBuilder().put(part, "other").build());
        assertThat(manifest.differences(changed)).containsExactly(part);
        assertThat(changed.digest()).isNotEqualTo(manifest.digest());
    }

    @Test
    void itIsReadBack() {
        assertThat(Manifest.from(manifest.toValue())).isEqualTo(manifest);
        assertThat(manifest.digests()).containsEntry("gate", Sha256.of("4".getBytes(UTF_8)));
    }
}
