package io.trialgate.runtime.internal.scan;

import io.trialgate.domain.Case;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.internal.release.CaseName;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.store.CaseKeys;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Reads an eval's cases before the scan, to find those that a try takes. It never takes a holdout's case, in any suite. */
public final class CasePicker {
    /** How many ids and tags are kept for suggesting the one that was meant. */
    private static final int MAX_REMEMBERED = 10_000;

    private final CaseChoice choice;
    private final CaseProtection protection;
    private final TrialOrigin origin;
    private final Problems problems;

    /** What is wrong with the cases themselves, which the scan will find again and report. */
    private final Problems unreadable = new Problems();

    private final PriorityQueue<Ranked> sample =
            new PriorityQueue<>(Comparator.comparingLong(Ranked::rank).reversed());
    private final Set<String> unseenIds;
    private final Set<String> unseenTags;
    private final Set<String> seenIds = new HashSet<>();
    private final Set<String> seenTags = new HashSet<>();
    private final Set<String> namedHoldouts = new HashSet<>();
    private long matching;
    private long heldOut;

    /** A sample is the cases of lowest rank. The rank depends on no other case, so edits to the file hardly change a sample. */
    private record Ranked(CaseName name, long rank) {}

    private CasePicker(CaseChoice choice, CaseProtection protection, TrialOrigin origin, Problems problems) {
        this.choice = choice;
        this.protection = protection;
        this.origin = origin;
        this.problems = problems;
        this.unseenIds = new TreeSet<>(choice.ids());
        this.unseenTags = new TreeSet<>(choice.tags());
    }

    /** The chosen cases. A choice that names what is not there, or that matches nothing, goes to the problems. */
    public static Set<CaseName> pick(
            LoadedEval eval, CaseChoice choice, CaseProtection protection, TrialOrigin origin, Problems problems) {
        CasePicker picker = new CasePicker(choice, protection, origin, problems);
        eval.suites().stream().filter(CasePicker::isHoldout).forEach(picker::readHoldout);
        eval.suites().stream()
                .filter(suite -> !isHoldout(suite) && choice.wantsSuite(suite.name()))
                .forEach(suite -> picker.read(suite, testCase -> picker.offer(suite, testCase)));
        if (!picker.unreadable.any() && !problems.any()) {
            picker.report();
        }
        return picker.sample.stream().map(Ranked::name).collect(Collectors.toSet());
    }

    private static boolean isHoldout(LoadedSuite suite) {
        return suite.kind() == SuiteKind.HOLDOUT;
    }

    private void readHoldout(LoadedSuite suite) {
        CaseKeys keys = new CaseKeys();
        read(suite, testCase -> {
            if (!testCase.governance().isRetired()) {
                keys.add(testCase);
                testCase.tags().forEach(unseenTags::remove);
                leaveHoldoutOut(new CaseName(suite.name(), testCase.id()), testCase);
            }
        });
        protection.addHoldout(keys);
    }

    private void read(LoadedSuite suite, Consumer<Case> reader) {
        try (CaseSource.Cursor cursor = suite.source().open(unreadable)) {
            for (CaseSource.Batch batch = cursor.next(); batch != null && !unreadable.any(); batch = cursor.next()) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new CancellationException("interrupted");
                }
                batch.decode().forEach(entry -> reader.accept(entry.testCase()));
            }
        } catch (InvalidInputException refusal) {
            unreadable.addAll(refusal);
        }
    }

    private void offer(LoadedSuite suite, Case testCase) {
        CaseName name = new CaseName(suite.name(), testCase.id());
        if (seenIds.size() < MAX_REMEMBERED) {
            seenIds.add(name.id());
        }
        if (seenTags.size() < MAX_REMEMBERED) {
            seenTags.addAll(testCase.tags());
        }
        testCase.tags().forEach(unseenTags::remove);
        if (!choice.wants(name, testCase) || testCase.governance().isRetired()) {
            return;
        } else if (protection.isHeldOut(suite, testCase, origin)) {
            leaveHoldoutOut(name, testCase);
            return;
        }
        List.of(name.id(), name.toString()).forEach(unseenIds::remove);
        matching++;
        sample.add(new Ranked(
                name, Fingerprint.of(Value.of(choice.seed() + "/" + name)).high()));
        if (sample.size() > choice.most()) {
            sample.remove();
        }
    }

    private void leaveHoldoutOut(CaseName name, Case testCase) {
        if (choice.wants(name, testCase)) {
            heldOut++;
            if (choice.names(name)) {
                namedHoldouts.addAll(List.of(name.id(), name.toString()));
            }
        }
    }

    private void report() {
        unseenIds.forEach(id -> refuse(whyNotTaken(id)));
        unseenTags.forEach(tag -> refuse(Words.unknown("tag", tag, seenTags)));
        if (matching == 0 && !problems.any()) {
            refuse(
                    heldOut > 0
                            ? "all that was asked for belongs to a holdout, which a try never takes"
                            : "no case of the eval matches all that was asked for");
        }
    }

    private String whyNotTaken(String id) {
        if (namedHoldouts.contains(id)) {
            return "case " + Words.quote(id) + " belongs to a holdout, which a try never takes";
        }
        return seenIds.contains(id)
                ? "case " + Words.quote(id) + " is retired, or does not match the rest of what was asked for"
                : "the eval has no case " + Words.quote(id)
                        + (choice.suites().isEmpty() ? "" : " in " + String.join(" or ", choice.suites()))
                        + Words.nearest(id, seenIds)
                                .map(near -> "; did you mean " + Words.quote(near) + "?")
                                .orElse("");
    }

    private void refuse(String message) {
        problems.add(Location.NONE, message);
    }
}
