package io.trialgate.domain.internal.results;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import io.trialgate.domain.value.LongIntMap;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The scores of one suite's cases by id, at under a hundred bytes each, which a map of objects would triple. */
final class PackedCases {
    private static final int PAGE = 1 << 16;

    private final CaseCodec codec = new CaseCodec();
    /** Rows lie end to end in pages, since an array for each would add a third. */
    private final List<ByteBuffer> pages = new ArrayList<>(List.of(ByteBuffer.allocate(0)));
    /** For each row, its page times {@link #PAGE} plus where it starts there. */
    private int[] addresses = new int[0];

    private final LongIntMap indexes = new LongIntMap();

    void add(CaseScore score) {
        int place = size();
        checkArgument(
                indexes.putIfAbsent(keyOf(score.id()), place) == LongIntMap.ABSENT,
                "case '%s' is there twice",
                score.id());
        byte[] row = codec.pack(score);
        if (row.length > pages.get(pages.size() - 1).remaining()) {
            pages.add(ByteBuffer.allocate(Math.max(PAGE, row.length)));
        }
        ByteBuffer page = pages.get(pages.size() - 1);
        addresses = Ints.ensureCapacity(addresses, place + 1, place / 2);
        addresses[place] = Math.multiplyExact(pages.size() - 1, PAGE) + page.position();
        page.put(row);
    }

    private ByteBuffer row(int place) {
        return ByteBuffer.wrap(pages.get(addresses[place] / PAGE).array()).position(addresses[place] % PAGE);
    }

    int size() {
        return indexes.size();
    }

    CaseScore get(int place) {
        return codec.unpack(row(place));
    }

    @Nullable
    CaseScore find(String id) {
        int place = indexOf(id);
        return place < 0 ? null : get(place);
    }

    List<CaseScore> sorted() {
        return Lists.transform(
                IntStream.range(0, size())
                        .boxed()
                        .sorted(Comparator.comparing(place -> CaseCodec.idOf(row(place))))
                        .toList(),
                this::get);
    }

    /** Returns the case's index, or a negative number if there is no such case. */
    int indexOf(String id) {
        return indexes.get(keyOf(id));
    }

    /** The id's hash; or, if another id has taken that, the next key that is free or is this id's. */
    private long keyOf(String id) {
        long key = LongIntMap.keyOf(id);
        while (indexes.get(key) != LongIntMap.ABSENT
                && !CaseCodec.idOf(row(indexes.get(key))).equals(id)) {
            key++;
        }
        return key;
    }
}
