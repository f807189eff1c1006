package io.trialgate.runtime.internal.release;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Difference;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Promotion;
import io.trialgate.runtime.Readback;
import io.trialgate.store.Chain;
import io.trialgate.store.RunStore;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Reads a target back against the promotions of its eval. It reads no more runs in a large store than in a small one. */
public record Verifier(RunStore runStore, Instant now) {
    public Readback verify(String eval, Value target) {
        String digest = Sha256.of(target);
        try {
            Promotions promotions = new Promotions(runStore.chain());
            List<Promotion> all = promotions.all().stream()
                    .filter(each -> each.eval().equals(eval))
                    .toList();
            List<Promotion> own = all.stream()
                    .filter(each -> each.digest("target").equals(digest))
                    .toList();
            Optional<Promotion> holding =
                    own.stream().filter(each -> each.lapse(now).isEmpty()).findFirst();
            if (holding.isPresent()) {
                Chain.Entry entry = promotions.entryOf(holding.get());
                runStore.requireUnchanged(entry.covers());
                entry.body()
                        .get(Promotions.GROUNDS)
                        .items()
                        .forEach(run -> runStore.require(run.text()).requireIntact());
                return new Readback(digest, holding, List.of(), List.of());
            } else if (!own.isEmpty()) {
                return no(
                        digest,
                        "its promotion by run " + own.get(0).run() + " "
                                + own.get(0).lapse(now).orElseThrow(),
                        List.of());
            } else if (all.isEmpty()) {
                return no(digest, "the store has no promotion of '" + eval + "'", List.of());
            }
            return differing(
                    target,
                    all.stream()
                            .filter(each -> each.lapse(now).isEmpty())
                            .findFirst()
                            .orElse(all.get(0)));
        } catch (InvalidInputException damage) {
            return no(digest, String.valueOf(damage.getMessage()), List.of());
        }
    }

    private Readback differing(Value target, Promotion last) {
        List<Difference> differences = Difference.between(
                runStore.require(last.run()).record().manifest().target(), target);
        String places = differences.stream().map(Difference::place).collect(joining(", "));
        return no(
                Sha256.of(target),
                "the target differs from that of run " + last.run() + ", promoted last, in " + places,
                differences);
    }

    private static Readback no(String digest, String reason, List<Difference> differences) {
        return new Readback(digest, Optional.empty(), List.of(reason), differences);
    }
}
