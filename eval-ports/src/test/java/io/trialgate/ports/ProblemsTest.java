package io.trialgate.ports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.value.Location;
import org.junit.jupiter.api.Test;

class ProblemsTest {
    @Test
    void theFirstLinesAreKeptWhateverOrderTheyCameIn() {
        Problems problems = new Problems();
        for (int line = 40; line > 0; line--) {
            problems.add(new Location("f", line), "bad");
        }
        assertThat(problems.isFull()).isTrue();
        assertThatThrownBy(problems::check)
                .hasMessageStartingWith("f:1: bad\nf:2: bad")
                .hasMessageEndingWith("f:25: bad\n… and more problems");
    }
}
