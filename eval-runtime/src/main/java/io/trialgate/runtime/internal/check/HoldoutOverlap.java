package io.trialgate.runtime.internal.check;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.Case;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Task;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.overlap.CopyFinder;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.load.LoadedEval;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Looks for copies of holdout cases in the other suites, in what the target is made of, and in a corpus. */
final class HoldoutOverlap implements Inspection {
    private final CheckContext context;
    private final List<FindingSubject> subjects = new ArrayList<>();
    private final List<String> texts = new ArrayList<>();
    private final Map<Integer, Match> matches = new ConcurrentHashMap<>();

    /** The closest copy of a case, and how many places have one. */
    private record Match(String place, double share, long places) {
        Match and(Match other) {
            boolean closer = share == other.share ? place.compareTo(other.place) <= 0 : share > other.share;
            return new Match(closer ? place : other.place, Math.max(share, other.share), places + other.places);
        }
    }

    HoldoutOverlap(CheckContext context) {
        this.context = context;
    }

    @Override
    public void inspect(InspectedCase inspected) {
        if (inspected.suite().kind() == SuiteKind.HOLDOUT) {
            String words = wordsAsked(new Task(inspected.testCase().question()));
            synchronized (this) {
                subjects.add(inspected.subject());
                texts.add(words);
            }
        }
    }

    @Override
    public void finish() throws InterruptedException {
        if (texts.isEmpty()) {
            if (!context.settings().corpus().isEmpty()) {
                throw new InvalidInputException(
                        "a corpus is searched for holdout cases, and the eval has no holdout suite");
            }
            return;
        }
        CopyFinder originals = new CopyFinder(texts);
        LoadedEval eval = context.eval();
        context.readCases(
                eval.suites().stream()
                        .filter(suite -> suite.kind() != SuiteKind.HOLDOUT)
                        .toList(),
                inspected -> {
                    Case other = inspected.testCase();
                    Stream<Value> parts =
                            Stream.of(other.question(), other.context(), other.expected(), other.reference());
                    addMatches(
                            "case " + inspected.suite().name() + "/" + other.id(),
                            parts.flatMap(part -> originals.copiesIn(wordsOf(part)).stream())
                                    .toList());
                });
        eval.target().description().toBuilder()
                .put("tools", eval.loadedTools().describeTools())
                .build()
                .fields()
                .forEach((key, value) -> addMatches("the target's " + key, originals.copiesIn(wordsOf(value))));
        CorpusSearch files = new CorpusSearch(
                context,
                originals,
                texts.stream().mapToInt(String::length).max().orElse(0),
                this::addMatches);
        files.search(eval.target().files(), Set.of());
        // The files of cases were searched as cases, and the holdout's own is among them.
        files.search(context.settings().corpus(), eval.answerFiles());
        matches.forEach((number, seen) -> context.found(
                Check.HOLDOUT_OVERLAP,
                subjects.get(number),
                Math.round(100 * seen.share) + "% of its wording is in " + seen.place
                        + (seen.places > 1 ? ", and it is in " + Words.count(seen.places - 1, "more place") : "")));
    }

    /** A system message is the same for many cases, and is no part of what is held out. */
    private static String wordsAsked(Task task) {
        if (!task.isChat()) {
            return wordsOf(task.input());
        }
        return task.messages().stream()
                .filter(message -> !message.role().isInstruction())
                .map(message -> wordsOf(message.toValue().get("content")))
                .collect(joining("\n"));
    }

    private void addMatches(String place, List<CopyFinder.Copy> copies) {
        copies.stream()
                .collect(Collectors.toMap(CopyFinder.Copy::original, CopyFinder.Copy::share, Math::max))
                .forEach((original, share) -> matches.merge(original, new Match(place, share, 1), Match::and));
    }

    /** Its texts and numbers, without the keys. */
    private static String wordsOf(Value value) {
        if (!value.isList() && !value.isObject()) {
            return value.isAbsent() ? "" : value.text();
        }
        return (value.isList() ? value.items() : value.fields().values())
                .stream().map(HoldoutOverlap::wordsOf).collect(joining("\n"));
    }
}
