package io.trialgate.runtime;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Timeline;
import io.trialgate.runtime.internal.release.Promotions;
import io.trialgate.store.RunStore;
import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A store's runs with their promotions. Damage to one run, or to the chain, hides nothing else. Thread-safe. */
public final class History {
    private final RunStore runStore;
    private final Plugins plugins;
    private final Instant now;
    private final Map<String, List<Promotion>> promotions = new HashMap<>();
    private @Nullable Promotions chain;
    private @Nullable String chainDamage;

    /** A run, which may be damaged. */
    public sealed interface Entry {}

    /**
     * A run that could be read.
     *
     * @param promotions newest first, also those that no longer hold
     * @param promoted whether one of them is in force
     */
    public record Listed(Run run, List<Promotion> promotions, boolean promoted) implements Entry {}

    /** A run that is damaged, or of a newer format. */
    public record Damaged(String id, String cause) implements Entry {}

    History(RunStore runStore, Plugins plugins, Instant now) {
        this.runStore = runStore;
        this.plugins = plugins;
        this.now = now;
        try {
            chain = new Promotions(runStore.chain());
            promotions.putAll(chain.all().stream().collect(Collectors.groupingBy(Promotion::run)));
        } catch (InvalidInputException damage) {
            chainDamage = "promotions are not shown: " + damage.getMessage();
        }
    }

    /** Why no promotion is shown, if the chain cannot be read. */
    public Optional<String> chainDamage() {
        return Optional.ofNullable(chainDamage);
    }

    /**
     * Runs, newest first, each read when it is reached. Tries are left out. A damaged run is given unless it is known to be of another eval.
     *
     * @param eval null for any
     * @param decision null for any
     */
    public Stream<Entry> runs(@Nullable String eval, @Nullable Decision decision) {
        return Lists.reverse(runStore.ids()).stream().flatMap(id -> read(id, eval, decision).stream());
    }

    /**
     * An eval's newest runs, ready to be drawn.
     *
     * @throws InvalidInputException if it has none that can be read
     */
    public Timeline timeline(String eval, long most) {
        checkArgument(most > 0, "a timeline needs at least one run");
        List<Timeline.Entry> runs = new ArrayList<>();
        List<String> omissions = new ArrayList<>(chainDamage().stream().toList());
        for (Iterator<Entry> entries = runs(eval, null).iterator(); entries.hasNext(); ) {
            Entry entry = entries.next();
            if (runs.size() == most) {
                omissions.add("runs older than the newest " + Words.number(most) + " are not shown");
                break;
            } else if (entry instanceof Listed listed) {
                runs.add(TimelineEntries.of(
                        listed, now, each -> requireNonNull(chain).entryOf(each).number()));
            } else if (entry instanceof Damaged damaged) {
                omissions.add("run " + damaged.id() + " is not shown: " + damaged.cause());
            }
        }
        if (runs.isEmpty()) {
            throw new InvalidInputException(
                    "the store has no readable run of " + Words.quote(eval) + "; 'trialgate list' shows what it has");
        }
        Collections.reverse(runs);
        return new Timeline(eval, runs, omissions);
    }

    /** Writes a self-contained HTML page. It flushes {@code out}, and leaves it open. */
    public void write(Timeline timeline, Writer out) throws IOException {
        new Reports(runStore, plugins).reporter("html").writeHistory(timeline, out);
        out.flush();
    }

    private Optional<Entry> read(String id, @Nullable String eval, @Nullable Decision wanted) {
        try {
            Optional<Run> run = runStore.open(id)
                    .filter(stored -> !stored.record().isTry())
                    .filter(stored ->
                            eval == null || stored.record().manifest().eval().equals(eval))
                    .map(Run::new);
            // Decided even with no filter, since damage to an unfinished run's rows shows only then.
            Optional<Decision> decision = run.map(Run::decision);
            List<Promotion> own = List.copyOf(promotions.getOrDefault(id, List.of()));
            return run.filter(unused -> wanted == null || decision.equals(Optional.of(wanted)))
                    .map(found -> new Listed(
                            found,
                            own,
                            own.stream().anyMatch(each -> each.lapse(now).isEmpty())));
        } catch (InvalidInputException damage) {
            return Optional.of(new Damaged(id, String.valueOf(damage.getMessage())));
        }
    }
}
