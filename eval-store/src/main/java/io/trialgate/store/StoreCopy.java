package io.trialgate.store;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Copies one store into another. A partial history can mislead, as a promotion does without its revocation, so the
 * destination is marked as unfinished until every blob has been read back.
 */
public final class StoreCopy {
    private static final String UNFINISHED = "copying.json";
    private static final Set<String> STORE_NAMES = Set.of(RunStore.MARKER, "calibrations", "checks");

    /** Copied last, so that a process that already has the destination open sees no partial run or promotion. */
    private static final Set<String> COPIED_LAST = Set.of(RunFolder.RECORD, Chain.FOLDER);

    /** These tell of the processes that work on a store, and are no part of its history. */
    private static final Set<String> NOT_COPIED = Set.of(UNFINISHED, "locks", RunOwners.STAGING);

    private static final Pattern SHORT_LIVED =
            Pattern.compile("(runs/[^/]+/)(?:loose/\\d+/\\d+-|jobs/)(\\d{4,9})(?:-|/attempts/).*");

    private static final int THREADS = 8;
    private static final int MAX_PASSES = 3;

    private final Store from;
    private final Store to;
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    /** Loose rows and claims from an earlier copy, which the source has merged or deleted since. */
    private final Set<String> replaced = ConcurrentHashMap.newKeySet();

    private final LongAdder files = new LongAdder();
    private final LongAdder bytes = new LongAdder();

    /** What was written. */
    public record Written(long files, long bytes) {}

    private StoreCopy(Store from, Store to) {
        this.from = from;
        this.to = to;
    }

    public static Written copy(Store from, Store to) {
        StoreCopy copy = new StoreCopy(from, to);
        try {
            return copy.run();
        } finally {
            copy.threads.shutdownNow();
        }
    }

    static void requireFinished(Store store) {
        store.get(UNFINISHED).ifPresent(mark -> {
            throw new InvalidInputException("the store " + nameOf(store) + " holds only a part of "
                    + Records.read(UNFINISHED, mark, json -> Records.text(json, "from"))
                    + "; wait for 'trialgate store copy' to end, or run it again");
        });
    }

    private Written run() {
        requireFinished(from);
        if (from.list("").stream().noneMatch(STORE_NAMES::contains)) {
            throw new InvalidInputException("there is no store to copy at " + nameOf(from));
        } else if (from.folder()
                .flatMap(outer -> to.folder().map(inner -> inner.normalize().startsWith(outer.normalize())))
                .orElse(false)) {
            throw new InvalidInputException("a store cannot be copied into itself");
        }
        for (int pass = 0; lacksAny(""); pass++) {
            if (pass == MAX_PASSES) {
                throw new UncheckedIOException(
                        nameOf(from) + " keeps changing; copy it again when nothing writes to it", new IOException());
            }
            to.put(UNFINISHED, Records.bytes(Records.start().put("from", nameOf(from))));
            // The chain's last head goes first, so that a partly copied chain reads as damaged.
            from.list(Chain.FOLDER).stream()
                    .filter(name -> name.endsWith(Chain.HEAD))
                    .max(Comparator.naturalOrder())
                    .ifPresent(end -> copyBlob(Chain.FOLDER + "/" + end));
            copyFolder("");
        }
        replaced.forEach(to::delete);
        to.delete(UNFINISHED);
        return new Written(files.sum(), bytes.sum());
    }

    /** True if the destination lacks a blob of this folder. Throws if it holds one that the source does not. */
    private boolean lacksAny(String folder) {
        List<String> copied = names(to, folder);
        boolean lacks = false;
        for (String subfolder : foldersAmong(copied, this::compareBlob)) {
            lacks |= lacksAny(subfolder);
        }
        Set<String> known = Set.copyOf(copied);
        return lacks || names(from, folder).stream().anyMatch(name -> !known.contains(name) && sourceHolds(name));
    }

    /** True if the source has a blob at or under this name. A writer that died can leave an empty folder. */
    private boolean sourceHolds(String name) {
        return from.get(name).isPresent() || names(from, name).stream().anyMatch(this::sourceHolds);
    }

    private void copyFolder(String folder) {
        Set<String> copied = Set.copyOf(names(to, folder));
        Map<Boolean, List<String>> byIsLast = names(from, folder).stream()
                .collect(Collectors.partitioningBy(
                        name -> COPIED_LAST.contains(name.substring(name.lastIndexOf('/') + 1))));
        for (boolean last : List.of(false, true)) {
            foldersAmong(
                            byIsLast.getOrDefault(last, List.of()),
                            name -> copied.contains(name) ? to.get(name).isPresent() : copyBlob(name))
                    .forEach(this::copyFolder);
        }
    }

    private boolean copyBlob(String name) {
        Optional<byte[]> content = from.get(name);
        if (content.isPresent() && to.put(name, content.get())) {
            files.increment();
            bytes.add(content.get().length);
        }
        return content.isPresent();
    }

    private boolean compareBlob(String name) {
        Optional<byte[]> copy = to.get(name);
        if (copy.isPresent()) {
            Optional<byte[]> original = from.get(name);
            if (original.isEmpty() && wasReplacedBySeal(name)) {
                replaced.add(name);
            } else if (original.isEmpty() || !Arrays.equals(original.get(), copy.get())) {
                throw new InvalidInputException(nameOf(to) + " has a different history: its " + name
                        + (original.isEmpty() ? " was never in, or was purged from, " : " is not the same as in ")
                        + nameOf(from) + "; copy to an empty store");
            }
        }
        return copy.isPresent();
    }

    /** True for a loose row or a claim of a segment that the source has sealed, or has resumed and sealed since. */
    private boolean wasReplacedBySeal(String name) {
        Matcher found = SHORT_LIVED.matcher(name);
        return found.matches()
                && from.list(found.group(1) + RunFolder.SEGMENTS).stream()
                        .anyMatch(record -> record.endsWith(RunFolder.SEAL)
                                && Integer.parseInt(record.replace(RunFolder.SEAL, ""))
                                        >= Integer.parseInt(found.group(2)));
    }

    /** Visits several names at once, and returns those that turned out not to be blobs. */
    private List<String> foldersAmong(List<String> names, Predicate<String> visitBlob) {
        List<String> folders = new ArrayList<>();
        try {
            for (List<String> some : Lists.partition(names, 32 * THREADS)) {
                List<Future<Boolean>> blobs = threads.invokeAll(
                        Lists.<String, Callable<Boolean>>transform(some, name -> () -> visitBlob.test(name)));
                for (int i = 0; i < some.size(); i++) {
                    if (!blobs.get(i).get()) {
                        folders.add(some.get(i));
                    }
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the copy was interrupted; run it again to finish it");
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(Objects.requireNonNull(e.getCause()));
            throw new IllegalStateException(e);
        }
        return folders;
    }

    private static List<String> names(Store store, String folder) {
        return store.list(folder).stream()
                .map(name -> folder.isEmpty() ? name : folder + "/" + name)
                .filter(name -> !NOT_COPIED.contains(name))
                .toList();
    }

    private static String nameOf(Store store) {
        return store.location().orElse("(unnamed)");
    }
}
