package io.trialgate.domain.internal.results;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import io.trialgate.domain.value.LongIntMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The scores of one suite's cases by id, at about a hundred bytes each, which a map of objects would triple. */
final class PackedCases {
    private final CaseCodec codec = new CaseCodec();
    private final List<byte[]> rows = new ArrayList<>();
    private final LongIntMap indexes = new LongIntMap();

    void add(CaseScore score) {
        checkArgument(
                indexes.putIfAbsent(keyOf(score.id()), rows.size()) == LongIntMap.ABSENT,
                "case '%s' is there twice",
                score.id());
        rows.add(codec.pack(score));
    }

    int size() {
        return rows.size();
    }

    CaseScore get(int place) {
        return codec.unpack(rows.get(place));
    }

    @Nullable
    CaseScore find(String id) {
        int place = indexOf(id);
        return place < 0 ? null : get(place);
    }

    List<CaseScore> sorted() {
        return Lists.transform(
                rows.stream().sorted(Comparator.comparing(CaseCodec::idOf)).toList(), codec::unpack);
    }

    /** Returns the case's index, or a negative number if there is no such case. */
    int indexOf(String id) {
        return indexes.get(keyOf(id));
    }

    /** The id's hash; or, if another id has taken that, the next key that is free or is this id's. */
    private long keyOf(String id) {
        long key = LongIntMap.keyOf(id);
        while (indexes.get(key) != LongIntMap.ABSENT
                && !CaseCodec.idOf(rows.get(indexes.get(key))).equals(id)) {
            key++;
        }
        return key;
    }
}
