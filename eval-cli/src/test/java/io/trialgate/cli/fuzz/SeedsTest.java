package io.trialgate.cli.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the fuzz targets working between their runs. */
class SeedsTest {
    static Set<String> targets() {
        return Fuzz.TARGETS.keySet();
    }

    @ParameterizedTest
    @MethodSource("targets")
    void everySeedHolds(String name) throws Exception {
        Fuzz.Parser target = Fuzz.TARGETS.get(name).get();
        assertThat(target.seeds()).isNotEmpty();
        for (String seed : target.seeds()) {
            target.check(seed.getBytes(StandardCharsets.UTF_8));
        }
    }
}
