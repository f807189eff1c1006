package io.trialgate.runtime.internal.query;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.MapMaker;
import io.trialgate.domain.Case;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Value;
import io.trialgate.support.bulk.ReadAhead;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Searches runs for a phrase, a few batches at a time, and remembers only which trials held it. Thread-safe. */
public final class TextSearch {
    private static final int TRIALS_IN_A_STEP = 4000;

    private final Cache<String, Map<BatchIndex, BitSet>> hitsByPhrase =
            CacheBuilder.newBuilder().maximumSize(16).build();

    /** Reads the next of these batches, and returns the hits of all that have been read. A batch that changes is read again. */
    Map<BatchIndex, BitSet> step(OpenRun run, String phrase, List<BatchIndex> batches) {
        String lower = phrase.toLowerCase(Locale.ROOT);
        Map<BatchIndex, BitSet> hits = hitsByPhrase
                .asMap()
                .computeIfAbsent(lower, unused -> new MapMaker().weakKeys().makeMap());
        List<BatchIndex> next = new ArrayList<>();
        int trials = 0;
        for (BatchIndex batch : batches) {
            if (trials < TRIALS_IN_A_STEP && !hits.containsKey(batch)) {
                next.add(batch);
                trials += batch.trials();
            }
        }
        ReadAhead.of(next, batch -> Map.entry(batch, search(run.read(batch, trial -> true), lower)))
                .forEach(found -> hits.put(found.getKey(), found.getValue()));
        return hits;
    }

    private static BitSet search(List<TrialRecord> trials, String phrase) {
        BitSet hits = new BitSet();
        for (int place = 0; place < trials.size(); place++) {
            hits.set(place, holds(Value.list(searched(trials.get(place))), phrase));
        }
        return hits;
    }

    private static List<Value> searched(TrialRecord record) {
        List<Value> values = new ArrayList<>(List.of(Value.of(record.label().id())));
        if (record.disclosure() != TrialRecord.Disclosure.SHOWN) {
            return values;
        }
        Case testCase = record.testCase();
        if (testCase != null) {
            values.addAll(List.of(testCase.question(), testCase.expected()));
        }
        Evidence evidence = record.evidence();
        evidence.said().ifPresent(said -> {
            values.add(said.output());
            Objects.requireNonNullElse(said.messages(), List.<Message>of())
                    .forEach(message -> values.add(Value.of(message.text())));
        });
        evidence.toolCalls()
                .forEach(call -> values.addAll(List.of(Value.of(call.name()), call.arguments(), call.result())));
        evidence.faults().forEach(fault -> values.add(Value.of(fault)));
        record.trial().grades().forEach(each -> values.add(Value.of(each.grade().reason())));
        record.trial().violations().forEach(each -> values.add(Value.of(each.detail())));
        return values;
    }

    private static boolean holds(Value value, String phrase) {
        return switch (value.kind()) {
            case MISSING -> false;
            case LIST -> value.items().stream().anyMatch(item -> holds(item, phrase));
            case OBJECT ->
                value.fields().entrySet().stream()
                        .anyMatch(field -> holds(Value.of(field.getKey()), phrase) || holds(field.getValue(), phrase));
            default -> value.text().toLowerCase(Locale.ROOT).contains(phrase);
        };
    }
}
