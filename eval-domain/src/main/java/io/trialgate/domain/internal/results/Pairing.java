package io.trialgate.domain.internal.results;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pairs a run's cases with a baseline's by id, in any order. For one thread. */
public final class Pairing {
    /** A baseline suite. {@code kept} marks the cases that it still has, and {@code excused} those that moved or were retired. */
    private record BaselineSuite(String name, String graders, PackedCases cases, BitSet kept, BitSet excused) {}

    private record HeldCases(PackedCases scores, List<Integer> clusters) {
        void add(CaseScore score, int cluster) {
            scores.add(score);
            clusters.add(cluster);
        }
    }

    private final Map<String, String> graders;
    private final Set<String> leftOut;
    private final Map<String, BaselineSuite> origins = new LinkedHashMap<>();
    private final SortedMap<String, SuitePairs> suites = new TreeMap<>();
    private final Map<String, HeldCases> perhapsMoved = new HashMap<>();
    /** By the suite that they are now in, the baseline's cases that have moved. */
    private final Map<String, PackedCases> moved = new HashMap<>();

    private boolean finished;

    /**
     * An empty pairing. A gate makes one that suits its rules.
     *
     * @param graders the digest of its graders for each suite of the eval
     * @param leftOut the suites that the run does not take whole, whose missing cases are not gone
     * @param scopes those that rules compare
     */
    public Pairing(Baseline baseline, Map<String, String> graders, Set<String> leftOut, Collection<Scope> scopes) {
        this.graders = Map.copyOf(graders);
        this.leftOut = Set.copyOf(leftOut);
        // Suites that the eval no longer has come first: a case from one has moved for certain, and need not be held.
        List<String> names = new ArrayList<>(baseline.suites.keySet());
        names.sort(Comparator.comparing(graders::containsKey));
        for (String name : names) {
            Baseline.Suite suite = requireNonNull(baseline.suites.get(name));
            origins.put(name, new BaselineSuite(name, suite.graders(), suite.cases(), new BitSet(), new BitSet()));
            boolean alike = graders.getOrDefault(name, suite.graders()).equals(suite.graders());
            suites.put(
                    name,
                    new SuitePairs(scopes, alike ? null : "the baseline was graded by other graders; regrade it"));
        }
        graders.keySet().forEach(name -> suites.putIfAbsent(name, new SuitePairs(scopes, null)));
    }

    /** Adds a case, with its cluster as {@link Clusters} numbers it. */
    public void add(String suite, CaseScore score, int cluster) {
        SuitePairs pairs = open(suite);
        BaselineSuite own = origins.get(suite);
        int place = own == null ? -1 : own.cases.indexOf(score.id());
        if (own != null && place >= 0) {
            own.kept.set(place);
            pairs.pair(own.cases.get(place), score, cluster);
        } else {
            addMovedOrNew(suite, score, cluster);
        }
    }

    /** Notes a case that the suite keeps and no longer runs. */
    public void retire(String suite, String id) {
        open(suite).retired.add(id);
        if (!excuse(origins.get(suite), id)) {
            for (BaselineSuite origin : origins.values()) {
                if (!graders.containsKey(origin.name) && origin.graders.equals(graders.get(suite))) {
                    excuse(origin, id);
                }
            }
        }
    }

    /** Ends the pairing, and gives every suite of the eval or of the baseline by name. */
    public SortedMap<String, SuitePairs> finish() {
        if (!finished) {
            finished = true;
            perhapsMoved.forEach((suite, held) -> IntStream.range(0, held.scores.size())
                    .forEach(place -> addMovedOrNew(suite, held.scores.get(place), held.clusters.get(place))));
            perhapsMoved.clear();
            origins.values().stream()
                    .filter(origin -> !leftOut.contains(origin.name))
                    .forEach(this::addGone);
        }
        return Collections.unmodifiableSortedMap(suites);
    }

    /** The baseline's case that one of the run was paired with, once the pairing is finished; null if it is new. */
    public @Nullable CaseScore partnerOf(String suite, String id) {
        BaselineSuite own = origins.get(suite);
        CaseScore kept = own == null ? null : own.cases.find(id);
        PackedCases arrived = moved.get(suite);
        return kept != null || arrived == null ? kept : arrived.find(id);
    }

    /** Whether a case of the run is one of those that {@link SuitePairs} counts as regressed. */
    public boolean regressed(String suite, CaseScore score) {
        CaseScore before = partnerOf(suite, score.id());
        return before != null
                && !before.differsFrom(score)
                && score.overall.counts().isBelow(before.overall.counts());
    }

    /** Adds a case that its suite did not have in the baseline: it has moved, or it is new. */
    private void addMovedOrNew(String suite, CaseScore score, int cluster) {
        for (BaselineSuite origin : origins.values()) {
            boolean eligible = origin.graders.equals(graders.get(suite)) && !leftOut.contains(origin.name);
            int place = eligible ? origin.cases.indexOf(score.id()) : -1;
            CaseScore before = place < 0 || origin.kept.get(place) ? null : origin.cases.get(place);
            if (before != null && before.content.equals(score.content)) {
                if (finished || !graders.containsKey(origin.name)) {
                    origin.excused.set(place);
                    pairs(suite).pair(before, score, cluster);
                    moved.computeIfAbsent(suite, absent -> new PackedCases()).add(before);
                } else {
                    perhapsMoved
                            .computeIfAbsent(suite, absent -> new HeldCases(new PackedCases(), new ArrayList<>()))
                            .add(score, cluster);
                }
                return;
            }
        }
        pairs(suite).added.add(score.id());
    }

    private void addGone(BaselineSuite origin) {
        for (int place = 0; place < origin.cases.size(); place++) {
            if (!origin.kept.get(place) && !origin.excused.get(place)) {
                pairs(origin.name).pair(origin.cases.get(place), null, Clusters.ALONE);
            }
        }
    }

    private static boolean excuse(@Nullable BaselineSuite origin, String id) {
        int place = origin == null ? -1 : origin.cases.indexOf(id);
        if (origin != null && place >= 0) {
            origin.excused.set(place);
        }
        return place >= 0;
    }

    private SuitePairs open(String suite) {
        checkState(!finished, "the pairing is finished");
        checkArgument(graders.containsKey(suite), "the eval has no suite '%s'", suite);
        return pairs(suite);
    }

    private SuitePairs pairs(String suite) {
        return requireNonNull(suites.get(suite));
    }
}
