package io.trialgate.domain.results;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** The scores of one suite's cases by id, at about a hundred bytes each, which a map of objects would triple. */
final class PackedCases {
    private final CaseCodec codec = new CaseCodec();
    private final List<byte[]> rows = new ArrayList<>();
    // Open addressing. A slot holds an id's hash above its place plus one, or 0 if it is free.
    private long[] slots = new long[16];

    void add(CaseScore score) {
        checkArgument(placeOf(score.id()) < 0, "case '%s' is there twice", score.id());
        rows.add(codec.pack(score));
        if (4L * rows.size() > 3L * slots.length) {
            long[] old = slots;
            slots = new long[2 * old.length];
            Arrays.stream(old).filter(entry -> entry != 0).forEach(this::index);
        }
        index(((long) score.id().hashCode() << 32) | rows.size());
    }

    int size() {
        return rows.size();
    }

    CaseScore get(int place) {
        return codec.unpack(rows.get(place));
    }

    List<CaseScore> sorted() {
        return Lists.transform(
                rows.stream().sorted(Comparator.comparing(CaseCodec::idOf)).toList(), codec::unpack);
    }

    /** Negative if there is no such case. */
    int placeOf(String id) {
        int hash = id.hashCode();
        for (int slot = home(hash); slots[slot] != 0; slot = next(slot)) {
            int place = (int) slots[slot] - 1;
            if (slots[slot] >> 32 == hash && CaseCodec.idOf(rows.get(place)).equals(id)) {
                return place;
            }
        }
        return -1;
    }

    private void index(long entry) {
        int slot = home((int) (entry >> 32));
        while (slots[slot] != 0) {
            slot = next(slot);
        }
        slots[slot] = entry;
    }

    private int home(int hash) {
        return (hash * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(slots.length - 1);
    }

    private int next(int slot) {
        return (slot + 1) & (slots.length - 1);
    }
}
