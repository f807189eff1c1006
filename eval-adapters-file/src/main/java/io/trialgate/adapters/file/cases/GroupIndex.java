package io.trialgate.adapters.file.cases;

import io.trialgate.domain.value.Fingerprint;
import java.util.ArrayList;
import java.util.List;

/** The ids in the order of their first rows, each with its last row and its size, in about 40 bytes an id. */
final class GroupIndex {
    static final int ABSENT = -1;
    private static final int HIGH = 0;
    private static final int LOW = 1;
    private static final int LAST = 2;
    private static final int BYTES = 3;
    private static final int WIDTH = 4;

    /** Pages, so that growing never needs the whole twice. */
    private static final int GROUPS_IN_A_PAGE = 4096;

    private final List<long[]> pages = new ArrayList<>();

    /** Open addressing; a slot holds a group's number plus one. */
    private int[] slots = new int[1024];

    private int size;

    int size() {
        return size;
    }

    int find(Fingerprint id) {
        return slots[slotOf(id.high(), id.low())] - 1;
    }

    int findOrAdd(Fingerprint id) {
        int slot = slotOf(id.high(), id.low());
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        int group = size++;
        if (group % GROUPS_IN_A_PAGE == 0) {
            pages.add(new long[GROUPS_IN_A_PAGE * WIDTH]);
        }
        set(group, HIGH, id.high());
        set(group, LOW, id.low());
        set(group, LAST, LinkedRows.NONE);
        slots[slot] = group + 1;
        if (2 * size > slots.length) {
            slots = new int[2 * slots.length];
            for (int each = 0; each < size; each++) {
                slots[slotOf(get(each, HIGH), get(each, LOW))] = each + 1;
            }
        }
        return group;
    }

    void append(int group, long place, long bytes) {
        set(group, LAST, place);
        set(group, BYTES, bytes(group) + bytes);
    }

    long last(int group) {
        return get(group, LAST);
    }

    long bytes(int group) {
        return get(group, BYTES);
    }

    private int slotOf(long high, long low) {
        int slot = (int) low & (slots.length - 1);
        while (slots[slot] != 0 && (get(slots[slot] - 1, HIGH) != high || get(slots[slot] - 1, LOW) != low)) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private long get(int group, int part) {
        return pages.get(group / GROUPS_IN_A_PAGE)[group % GROUPS_IN_A_PAGE * WIDTH + part];
    }

    private void set(int group, int part, long value) {
        pages.get(group / GROUPS_IN_A_PAGE)[group % GROUPS_IN_A_PAGE * WIDTH + part] = value;
    }
}
