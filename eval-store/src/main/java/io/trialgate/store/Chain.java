package io.trialgate.store;

import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Store;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The hash chain of promotions, revocations, dismissals, reviews, purges and failed runs. Each entry holds the digests of the entry before it
 * and of the blobs that it covers. A "head" blob repeats each entry's digest, so that the loss of the last entry is detected too. The head is named by that digest, so copying another store over this one leaves two heads, and the fork shows. Thread-safe.
 */
public final class Chain {
    static final String FOLDER = "chain";
    private static final String ENTRY = ".entry.json";
    static final String HEAD = ".head.json";

    private static final Pattern NAME = Pattern.compile("(?!0{10})\\d{10}\\..*");

    private final Store store;

    private long length = -1;

    /**
     * One entry of the chain.
     *
     * @param format the format that it was written in, which its digest covers
     * @param number from 1
     * @param covers the SHA-256 of blobs, by their full names
     * @param previous the digest of the entry before; empty for the first
     */
    public record Entry(
            int format, long number, String kind, Instant at, Value body, Map<String, String> covers, String previous) {

        public String digest() {
            return Sha256.of(content().build());
        }

        private Value.Builder content() {
            return Value.object()
                    .put("format", format)
                    .put("number", number)
                    .put("kind", kind)
                    .put("at", at.toString())
                    .put("body", body)
                    .put("covers", Value.from(new TreeMap<>(covers)))
                    .put("previous", previous);
        }

        private static Entry from(Value json) {
            return new Entry(
                    (int) Records.whole(json, "format"),
                    Records.whole(json, "number"),
                    Records.text(json, "kind"),
                    Instant.parse(Records.text(json, "at")),
                    json.get("body"),
                    Values.readMap(json.get("covers"), Value::text),
                    Records.text(json, "previous"));
        }

        private byte[] bytes() {
            return Records.bytes(content().put("digest", digest()));
        }

        private String headName() {
            return name(number, format == 1 ? HEAD : "." + digest() + HEAD);
        }

        private byte[] head() {
            return Records.bytes(Value.object().put("format", format).put("digest", digest()));
        }
    }

    Chain(Store store) {
        this.store = store;
    }

    /** Adds an entry after the last, whichever process wrote that. */
    public synchronized Entry append(String kind, Instant at, Value body, Map<String, String> covers) {
        RunStore.mark(store);
        if (length < 0) {
            length = lengthOf(names());
        }
        while (true) {
            String previous = length == 0 ? "" : readAndAddHead(length).digest();
            Entry entry = new Entry(Records.FORMAT, length + 1, kind, at, body, covers, previous);
            boolean first = store.put(name(entry.number, ENTRY), entry.bytes());
            length++;
            if (first) {
                store.put(entry.headName(), entry.head());
                return entry;
            }
        }
    }

    /** Every entry, oldest first. A chain that was edited, cut or reordered is refused as damage. */
    public List<Entry> entries() {
        List<Entry> entries = new ArrayList<>();
        List<String> names = names();
        long last = lengthOf(names);
        String previous = "";
        for (long number = 1; number <= last; number++) {
            Entry entry = read(number);
            if (!entry.previous.equals(previous)) {
                throw Records.damaged(name(number, ENTRY), "does not follow the entry before it");
            }
            requireHead(entry, number < last);
            previous = entry.digest();
            entries.add(entry);
        }
        for (String name : names) {
            if (name.endsWith(HEAD)
                    && !entries.get((int) numberOf(name) - 1).headName().equals(FOLDER + "/" + name)) {
                throw Records.damaged(
                        FOLDER + "/" + name,
                        "is of an entry that was replaced, as when one store is copied over another");
            }
        }
        return entries;
    }

    /** Changes when an entry is added. It reads only names. */
    public String version() {
        return Sha256.of(Value.from(names()));
    }

    /** Reads one entry, without checking its links to the others. */
    Entry entry(long number) {
        Entry entry = read(number);
        requireHead(entry, false);
        return entry;
    }

    /** Reads an entry, and writes its head if the entry's writer has died or has not written it yet. */
    private Entry readAndAddHead(long number) {
        Entry entry = read(number);
        if (!requireHead(entry, false)) {
            store.put(entry.headName(), entry.head());
        }
        return entry;
    }

    private boolean requireHead(Entry entry, boolean mustExist) {
        String name = entry.headName();
        Optional<byte[]> head = store.get(name);
        if (head.isPresent() ? !Arrays.equals(head.get(), entry.head()) : mustExist) {
            throw Records.damaged(name, head.isEmpty() ? "is missing" : "does not match its entry");
        }
        return head.isPresent();
    }

    private Entry read(long number) {
        String name = name(number, ENTRY);
        byte[] bytes = Records.require(store, name);
        Entry entry = Records.read(name, bytes, Entry::from);
        if (entry.number != number || !Arrays.equals(bytes, entry.bytes())) {
            throw Records.changed(name);
        }
        return entry;
    }

    private static String name(long number, String suffix) {
        return FOLDER + "/" + RunFolder.padded(number, 10) + suffix;
    }

    private List<String> names() {
        return store.list(FOLDER).stream().filter(NAME.asMatchPredicate()).toList();
    }

    private static long lengthOf(List<String> names) {
        return names.isEmpty() ? 0 : numberOf(names.get(names.size() - 1));
    }

    private static long numberOf(String name) {
        return Long.parseLong(name.substring(0, name.indexOf('.')));
    }
}
