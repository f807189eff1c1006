package io.trialgate.support.bulk;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class DiskGrouperTest {
    @Test
    void groupsMoreRowsThanItHoldsInMemory() {
        Random random = new Random(1);
        SortedMap<Long, List<Value>> expected = new TreeMap<>(Long::compareUnsigned);
        List<List<Value>> found = new ArrayList<>();
        try (DiskGrouper grouper = new DiskGrouper()) {
            for (int i = 0; i < 150_000; i++) {
                long key = random.nextInt(-20_000, 20_000);
                Value row = Value.of(i + "é".repeat(i == 70_000 ? 3 << 20 : 20));
                expected.computeIfAbsent(key, unused -> new ArrayList<>()).add(row);
                grouper.add(new Fingerprint(key, 0), row);
            }
            grouper.groups().forEachRemaining(group -> found.add(read(group)));
        }
        assertThat(found).isEqualTo(List.copyOf(expected.values()));
    }

    @Test
    void skipsWhatIsLeftOfAGroupAndComparesWholeKeys() {
        try (DiskGrouper grouper = new DiskGrouper()) {
            for (int i = 0; i < 6; i++) {
                grouper.add(new Fingerprint(7, i % 2), Value.of(i));
            }
            Iterator<Iterable<DiskGrouper.Row>> groups = grouper.groups();
            assertThat(groups.next().iterator().next().read()).isEqualTo(Value.of(0));
            assertThat(read(groups.next())).containsExactly(Value.of(1), Value.of(3), Value.of(5));
            assertThat(groups).isExhausted();
        }
    }

    @Test
    void hasNoGroupsWithoutRows() {
        try (DiskGrouper grouper = new DiskGrouper()) {
            assertThat(grouper.groups()).isExhausted();
        }
    }

    private static List<Value> read(Iterable<DiskGrouper.Row> group) {
        List<Value> rows = new ArrayList<>();
        group.forEach(row -> rows.add(row.read()));
        return rows;
    }
}
