package io.trialgate.domain.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LongIntMapTest {
    @Test
    void agreesWithAMapOfObjects() {
        Random random = new Random(1);
        LongIntMap map = new LongIntMap();
        SortedMap<Long, Integer> expected = new TreeMap<>();
        for (int value = 0; value < 20_000; value++) {
            long key = (long) random.nextInt(-300, 300) << random.nextInt(Long.SIZE);
            int previous = expected.getOrDefault(key, LongIntMap.ABSENT);
            assertThat(map.get(key)).isEqualTo(previous);
            if (random.nextBoolean()) {
                assertThat(map.put(key, value)).isEqualTo(previous);
                expected.put(key, value);
            } else {
                assertThat(map.putIfAbsent(key, value)).isEqualTo(previous);
                expected.putIfAbsent(key, value);
            }
        }
        assertThat(map.size()).isEqualTo(expected.size());
        assertThat(map.sortedKeys()).containsExactlyElementsOf(expected.keySet());
    }

    @Test
    void numbersKeysAsTheyFirstCome() {
        assertThat(LongStream.of(7, 0, 7, -1, 0).mapToInt(new LongIntMap(0)::number))
                .containsExactly(0, 1, 0, 2, 1);
    }

    @Test
    void holdsEveryValueThatIsNotNegative() {
        LongIntMap map = new LongIntMap();
        map.put(1, Integer.MAX_VALUE);
        assertThat(map.get(1)).isEqualTo(Integer.MAX_VALUE);
        assertThatIllegalArgumentException().isThrownBy(() -> map.put(1, -1));
    }
}
