package io.trialgate.runtime.internal.query;

import io.trialgate.domain.value.LongIntMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds any of an open run's cases at once. It is as large as the run's index, so it is kept only while two runs are paired. */
final class CaseLookup {
    private final Map<String, LongIntMap> positionsBySuite = new HashMap<>();
    private final TreeMap<Integer, BatchIndex> batchesByStart = new TreeMap<>();

    CaseLookup(OpenRun run) {
        int start = 0;
        for (BatchIndex batch : run.batches()) {
            LongIntMap positions = positionsBySuite.computeIfAbsent(batch.suite.name(), unused -> new LongIntMap());
            batchesByStart.put(start, batch);
            for (int place = 0; place < batch.cases(); place++) {
                positions.put(batch.id(place), start++);
            }
        }
    }

    Optional<IndexedCase> find(String suite, long id) {
        LongIntMap positions = positionsBySuite.get(suite);
        int position = positions == null ? LongIntMap.ABSENT : positions.get(id);
        return Optional.ofNullable(batchesByStart.floorEntry(position))
                .map(batch -> new IndexedCase(batch.getValue(), position - batch.getKey()));
    }

    Stream<IndexedCase> inAnySuite(long id) {
        return positionsBySuite.keySet().stream().flatMap(suite -> find(suite, id).stream());
    }
}
