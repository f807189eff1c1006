package io.trialgate.support.bulk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReadAheadTest {
    private static final List<Integer> NUMBERS = IntStream.range(0, 100).boxed().toList();

    @Test
    void resultsKeepTheirOrder() {
        assertThat(ReadAhead.of(NUMBERS, number -> number)).containsExactlyElementsOf(NUMBERS);
    }

    @Test
    void aFailureIsThrownAsItIsAndInItsTurn() {
        RuntimeException damage = new IllegalArgumentException("damaged");
        List<Integer> read = new ArrayList<>();
        Iterable<Integer> numbers = ReadAhead.of(NUMBERS, number -> {
            if (number == 50) {
                throw damage;
            }
            return number;
        });
        assertThatThrownBy(() -> numbers.forEach(read::add)).isSameAs(damage);
        assertThat(read).isEqualTo(NUMBERS.subList(0, 50));
    }

    @Test
    void theFirstResultReadsNoOther() {
        AtomicInteger reads = new AtomicInteger();
        assertThat(ReadAhead.of(NUMBERS, number -> reads.incrementAndGet())
                        .iterator()
                        .next())
                .isEqualTo(1);
        assertThat(reads).hasValue(1);
    }
}
