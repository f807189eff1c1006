package io.trialgate.runtime.internal.traces;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import io.trialgate.domain.SuiteGovernance;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Texts;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.TraceReader;
import io.trialgate.ports.TraceReaderProvider;
import io.trialgate.ports.TraceSpan;
import io.trialgate.runtime.ImportedTraces;
import io.trialgate.runtime.internal.load.Providers;
import io.trialgate.support.bulk.DiskGrouper;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Imports traces as cases, in three steps: it groups spans by trace, groups traces by input to drop duplicates, and sorts the rest by a seeded hash to take the sample. So the order of the file does not matter. */
public final class Importer {
    private static final Comparator<Value> BY_START = Comparator.comparing(
                    (Value draft) -> draft.get("start").number())
            .thenComparing(draft -> draft.get("id").text());

    private final ImportSettings settings;
    private final TraceRedactor redactor;
    private final ReplayFixtures fixtures;
    private final Map<Omission, Long> omitted = new EnumMap<>(Omission.class);
    private @Nullable String garbledAt;
    private long traces;
    private long cases;

    public Importer(ImportSettings settings) {
        this.settings = settings;
        this.redactor = new TraceRedactor(settings.redact, settings.patterns);
        this.fixtures = new ReplayFixtures(redactor);
    }

    public void run(Plugins plugins, Consumer<Value> consumer) {
        TraceReader reader = reader(plugins);
        try (DiskGrouper byTrace = new DiskGrouper();
                DiskGrouper byInput = new DiskGrouper();
                DiskGrouper shuffled = new DiskGrouper()) {
            settings.files.forEach(file -> reader.read(file, span -> {
                stopIfInterrupted();
                byTrace.add(
                        Fingerprint.of(Value.of(span.trace())),
                        StoredSpan.pack(span, settings.filter.metBy(span), settings));
            }));
            drain(byTrace, spans -> draft(new Trace(spans), byInput));
            drain(byInput, duplicates -> {
                Value draft = earliest(duplicates);
                shuffled.add(Fingerprint.of(Value.from(List.of(settings.seed, draft.get("id")))), draft);
            });
            drain(shuffled, drafts -> drafts.forEach(draft -> write(draft, consumer)));
        }
        if (cases == 0) {
            throw new InvalidInputException(
                    new Location(settings.files.stream().map(Path::toString).collect(joining(", ")), 0),
                    "there is no usable trace: " + (traces == 0 ? "it holds no span" : String.join("; ", omissions())));
        }
    }

    /** Closes the grouper afterwards, which frees its disk space for the next step. */
    private static void drain(DiskGrouper grouper, Consumer<Iterable<DiskGrouper.Row>> action) {
        grouper.groups().forEachRemaining(group -> {
            stopIfInterrupted();
            action.accept(group);
        });
        grouper.close();
    }

    private TraceReader reader(Plugins plugins) {
        TraceReaderProvider provider = plugins.find(TraceReaderProvider.class, settings.format)
                .orElseThrow(() -> new InvalidInputException(
                        plugins.unknown("trace format", settings.format, List.of(TraceReaderProvider.class))));
        return Providers.create(provider);
    }

    private void draft(Trace trace, DiskGrouper byInput) {
        traces++;
        Value input = trace.input();
        if (trace.isTooLarge()) {
            omit(Omission.TOO_LARGE, 1);
        } else if (!settings.filter.accepts(trace)) {
            omit(Omission.FILTERED, 1);
        } else if (input.isMissing()) {
            omit(whyNoInput(trace), 1);
        } else {
            byInput.add(
                    Fingerprint.of(Value.of(settings.keepDuplicates ? trace.id() : compared(input))),
                    Value.object()
                            .put("id", trace.id())
                            .put("start", trace.start().toEpochMilli())
                            .put("input", input)
                            .put("output", trace.output())
                            .put("metadata", trace.metadata())
                            .put(
                                    "calls",
                                    settings.withTools
                                            ? Value.list(trace.toolCalls().stream()
                                                    .map(ToolCall::toValue)
                                                    .toList())
                                            : Value.MISSING)
                            .build());
        }
    }

    private Omission whyNoInput(Trace trace) {
        Optional<String> garbled = trace.allSpans()
                .map(StoredSpan::garbledAt)
                .filter(place -> !place.isEmpty())
                .findFirst();
        if (garbled.isPresent()) {
            garbledAt = garbled.get();
            return Omission.GARBLED;
        }
        return trace.allSpans().allMatch(span -> span.kind() == TraceSpan.Kind.OTHER)
                ? Omission.NOT_GEN_AI
                : Omission.NO_INPUT;
    }

    private static String compared(Value input) {
        return CharMatcher.whitespace().trimAndCollapseFrom(Texts.normalized(input.text(), Normalizer.Form.NFC), ' ');
    }

    /** Keeps the first of the drafts that share an input, and notes in it how many there were. */
    private Value earliest(Iterable<DiskGrouper.Row> duplicates) {
        Value first = Value.MISSING;
        long count = 0;
        for (DiskGrouper.Row row : duplicates) {
            Value draft = row.read();
            first = count++ == 0 || BY_START.compare(draft, first) < 0 ? draft : first;
        }
        if (count == 1) {
            return first;
        }
        omit(Omission.DUPLICATE, count - 1);
        Value metadata =
                first.get("metadata").toBuilder().put("occurrences", count).build();
        return first.toBuilder().put("metadata", metadata).build();
    }

    private void write(DiskGrouper.Row row, Consumer<Value> consumer) {
        if (cases == settings.sample) {
            omit(Omission.NOT_SAMPLED, 1);
            return;
        }
        cases++;
        Value draft = row.read();
        consumer.accept(Value.object()
                .put("id", draft.get("id"))
                .put("input", redactor.redact(draft.get("input")))
                .put("output", redactor.redact(draft.get("output")))
                .put("origin", "trace " + draft.get("id").text())
                .put("sensitivity", "restricted")
                .put("metadata", redactor.redact(draft.get("metadata")))
                .put("fixture", settings.withTools ? fixtures.of(draft.get("calls")) : Value.MISSING)
                .build());
    }

    private static void stopIfInterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
    }

    private void omit(Omission why, long count) {
        omitted.merge(why, count, Long::sum);
    }

    public long traces() {
        return traces;
    }

    public long cases() {
        return cases;
    }

    public Map<String, Long> omitted() {
        Map<String, Long> byWord = new LinkedHashMap<>();
        omitted.forEach((why, count) -> byWord.put(Words.of(why), count));
        return byWord;
    }

    public ImportedTraces.ToolCalls toolCalls() {
        return fixtures.summary();
    }

    public Map<String, Long> redacted() {
        return redactor.counts();
    }

    /** A phrase for each reason why traces were left out. */
    public List<String> omissions() {
        return omitted.keySet().stream()
                .map(why -> phrase(why) + (why == Omission.GARBLED ? ", as at " + garbledAt : ""))
                .toList();
    }

    private String phrase(Omission why) {
        return Words.count(omitted.getOrDefault(why, 0L), "trace") + " " + why.phrase
                + (why == Omission.FILTERED ? redactor.redact(settings.filter.describe()) : "");
    }

    public Value provenance(LocalDate today) {
        String names = settings.files.stream()
                .map(file -> String.valueOf(file.getFileName()))
                .collect(joining(", "));
        return Value.object()
                .put("source", SuiteGovernance.TRACE_SOURCE + redactor.redact(names))
                .put("created", today.toString())
                .put("synthetic", false)
                .put("sensitivity", "restricted")
                .put(
                        "sampling",
                        Words.number(cases) + " of " + Words.count(traces, "trace")
                                + (omitted.containsKey(Omission.NOT_SAMPLED)
                                        ? ", drawn at random with seed " + settings.seed
                                        : ""))
                .put(
                        "exclusions",
                        omitted.isEmpty()
                                ? "none"
                                : omitted.keySet().stream().map(this::phrase).collect(joining("; ")))
                .put("redaction", redactor.describe())
                .put("labelling", SuiteGovernance.TRACE_LABELLING)
                .build();
    }
}
