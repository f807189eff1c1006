package io.trialgate.domain.internal.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.trialgate.domain.Results;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PairingTest {
    private static final CaseScore PASSED = CaseScore.of(Results.result("a", "p"));
    private final Baseline baseline = Baseline.builder()
            .suite("s", "d")
            .add("s", PASSED)
            .suite("old", "d")
            .add("old", PASSED)
            .build();

    @Test
    void aCaseIsGoneUnlessItWasRetiredOrLeftOut() {
        assertThat(gone(pairing(Set.of()), "s")).containsExactly("a");
        assertThat(gone(pairing(Set.of("s")), "s")).isEmpty();
        Pairing retiring = pairing(Set.of());
        retiring.retire("s", "a");
        assertThat(gone(retiring, "s")).isEmpty();
        assertThat(gone(retiring, "old")).containsExactly("a");
    }

    @Test
    void aCaseThatIsGoneIsUnresolved() {
        assertThat(pairing(Set.of())
                        .finish()
                        .get("s")
                        .slice(Scope.WHOLE)
                        .unresolved()
                        .first())
                .containsExactly("a");
    }

    @Test
    void aCaseHasMovedFromASuiteThatIsGoneBeforeAnyOther() {
        Baseline both = Baseline.builder()
                .suite("kept", "d")
                .add("kept", PASSED)
                .suite("old", "d")
                .add("old", PASSED)
                .build();
        Pairing pairing = new Pairing(both, Map.of("kept", "d", "new", "d"), Set.of(), List.of());
        pairing.add("new", PASSED, Clusters.ALONE);
        assertThat(gone(pairing, "old")).isEmpty();
        assertThat(gone(pairing, "kept")).containsExactly("a");
    }

    @Test
    void refusesStraysAndLatecomers() {
        Pairing pairing = pairing(Set.of());
        assertThatIllegalArgumentException().isThrownBy(() -> pairing.add("old", PASSED, Clusters.ALONE));
        pairing.finish();
        assertThatIllegalStateException().isThrownBy(() -> pairing.add("s", PASSED, Clusters.ALONE));
    }

    private Pairing pairing(Set<String> leftOut) {
        return new Pairing(baseline, Map.of("s", "d"), leftOut, List.of());
    }

    private static List<String> gone(Pairing pairing, String suite) {
        return pairing.finish().get(suite).comparison().gone().first();
    }
}
