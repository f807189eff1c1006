package io.trialgate.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterators;
import io.trialgate.domain.Case;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.LongIntMap;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Store;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Recognises cases by hashes of their content, whatever their ids, suites and answer keys. Two cases are the same if they
 * have the same input, ignoring spacing and the case of letters, unless they differ both in id and in a context or fixture
 * that each has. Any thread may look up, once no thread adds.
 */
public final class CaseKeys {
    private static final Pattern COPIED_FROM = Pattern.compile("(?:^|; )(run [^,]+, .+?), trial \\d+");
    private static final int MAX_KEYS_IN_A_BLOB = 50_000;
    private static final long NO_SOURCES = 0;
    private static final long ANY_SOURCES = 1;

    private final LongIntMap keys = new LongIntMap();

    /** The {@code origin} of a copy of a stored case. */
    public static String originOfCopy(String run, String suite, String caseId, int trial) {
        return place(run, suite, caseId) + ", trial " + trial;
    }

    public boolean isEmpty() {
        return keys.size() == 0;
    }

    public void add(Case testCase) {
        long input = inputOf(testCase);
        add(key(input, sourcesOf(testCase)));
        add(key(input, ANY_SOURCES));
        add(key(input, hash(testCase.id())));
    }

    public void addAll(CaseKeys others) {
        others.keys.sortedKeys().forEach(this::add);
    }

    /** True for one of these cases, or a copy of one. */
    public boolean contains(Case testCase) {
        if (isEmpty()) {
            return false;
        }
        long input = inputOf(testCase);
        long sources = sourcesOf(testCase);
        return has(key(input, sources == NO_SOURCES ? ANY_SOURCES : sources))
                || has(key(input, NO_SOURCES))
                || has(key(input, hash(testCase.id())))
                || COPIED_FROM
                        .matcher(requireNonNullElse(testCase.governance().origin(), ""))
                        .results()
                        .anyMatch(copied -> has(hash(copied.group(1))));
    }

    /** Goes by an id and a {@link CaseLabel#content}, which is all that is known of a case without its text. */
    boolean contains(String caseId, Fingerprint content) {
        return has(key(content.high(), hash(caseId)));
    }

    void add(String caseId, Fingerprint content) {
        add(key(content.high(), hash(caseId)));
    }

    /** Adds a stored case's place, so that a copy which names it as its origin is known even after an edit. */
    void addPlace(String run, String suite, String caseId) {
        add(hash(place(run, suite, caseId)));
    }

    /** All the keys that were saved in a folder of the store. */
    static CaseKeys load(Store store, String folder) {
        CaseKeys all = new CaseKeys();
        for (String name : store.list(folder)) {
            all.addAll(Records.readIntact(store, folder + "/" + name, CaseKeys::from));
        }
        return all;
    }

    /** Stores those of the keys that are not known yet. */
    void save(Store store, String folder, CaseKeys known) {
        Iterators.partition(keys.sortedKeys().filter(key -> !known.has(key)).iterator(), MAX_KEYS_IN_A_BLOB)
                .forEachRemaining(some -> {
                    Value added = Value.from(some);
                    RunStore.mark(store);
                    store.put(
                            folder + "/" + Sha256.of(added) + ".json",
                            Records.bytesWithDigest(Records.start().put("keys", added)));
                });
    }

    private static CaseKeys from(Value record) {
        CaseKeys read = new CaseKeys();
        record.get("keys").items().forEach(key -> read.add(key.number().longValueExact()));
        return read;
    }

    private void add(long key) {
        keys.put(key, 0);
    }

    private boolean has(long key) {
        return keys.get(key) != LongIntMap.ABSENT;
    }

    private static String place(String run, String suite, String caseId) {
        return "run " + run + ", " + suite + "/" + caseId;
    }

    private static long inputOf(Case testCase) {
        Value input = testCase.question();
        if (lacksInput(testCase)) {
            // Recorded outputs need no input, and such cases are not all one.
            long sources = sourcesOf(testCase);
            return sources != NO_SOURCES
                    ? sources
                    : key(
                            hash(testCase.id()),
                            testCase.expected().isAbsent()
                                    ? 0
                                    : Fingerprint.of(testCase.expected()).high());
        }
        // A run may store an object with its keys in another order.
        String text = input.isText()
                ? input.text()
                : new String(JsonWriter.canonical().value(input).toBytes(), UTF_8);
        return hash(CharMatcher.whitespace().trimAndCollapseFrom(text, ' ').toLowerCase(Locale.ROOT));
    }

    static boolean lacksInput(Case testCase) {
        Value input = testCase.question();
        return input.isAbsent() || (input.isText() && input.text().isBlank());
    }

    private static long sourcesOf(Case testCase) {
        Value fixture = testCase.setup().fixture();
        return testCase.context().isAbsent() && fixture.isAbsent()
                ? NO_SOURCES
                : Fingerprint.of(Value.object()
                                .put("context", testCase.context().isAbsent() ? Value.MISSING : testCase.context())
                                .put("fixture", fixture)
                                .build())
                        .high();
    }

    private static long hash(String text) {
        return Fingerprint.of(Value.of(text)).high();
    }

    /** Both parts are uniform hashes or small constants, so an odd multiplier mixes them well enough. */
    private static long key(long input, long other) {
        return input * 0x9E3779B97F4A7C15L + other;
    }
}
