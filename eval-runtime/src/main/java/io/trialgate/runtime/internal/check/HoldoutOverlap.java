package io.trialgate.runtime.internal.check;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.trialgate.domain.Case;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Task;
import io.trialgate.domain.Turn;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.internal.overlap.CopyFinder;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.load.LoadedEval;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Looks for copies of holdout cases in the other suites, in what the target is made of, and in a corpus. */
final class HoldoutOverlap implements Inspection {
    /** A shorter turn, such as "Yes, please", could be anyone's. */
    private static final int MIN_PASSAGE_LENGTH = 40;

    /** A turn that more cases share is a stock phrase. */
    private static final int MAX_SHARED = 2;

    private final CheckContext context;
    private final List<FindingSubject> subjects = new ArrayList<>();
    private final List<List<String>> asked = new ArrayList<>();
    private final List<List<Attachment>> attached = new ArrayList<>();
    private final List<Passage> passages = new ArrayList<>();
    private final Multiset<String> uses = HashMultiset.create();
    private final Map<Integer, Match> matches = new ConcurrentHashMap<>();

    /** A text to look for, which is this share of the wording of the case at this place among the subjects. */
    private record Passage(String text, int subject, double weight) {}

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
            Case testCase = inspected.testCase();
            List<String> words = Stream.concat(
                            testCase.scriptedTasks().stream().map(HoldoutOverlap::wordsAsked),
                            Stream.ofNullable(testCase.script().userInstructions()))
                    .toList();
            synchronized (this) {
                subjects.add(inspected.subject());
                asked.add(words);
                attached.add(testCase.task().attachments());
            }
        }
    }

    @Override
    public void finish() throws InterruptedException {
        if (asked.isEmpty()) {
            if (!context.settings().corpus().isEmpty()) {
                throw new InvalidInputException(
                        "a corpus is searched for holdout cases, and the eval has no holdout suite");
            }
            return;
        }
        choosePassages();
        List<String> texts = passages.stream().map(Passage::text).toList();
        CopyFinder originals = new CopyFinder(texts);
        LoadedEval eval = context.eval();
        context.readCases(
                eval.suites().stream()
                        .filter(suite -> suite.kind() != SuiteKind.HOLDOUT)
                        .toList(),
                inspected -> {
                    Case other = inspected.testCase();
                    Stream<Value> parts = Stream.concat(
                            Stream.of(other.question(), other.context(), other.expected(), other.reference()),
                            other.script().turns().stream().map(Turn::expected));
                    addMatches(
                            "case " + inspected.suite().name() + "/" + other.id(),
                            parts.flatMap(part -> originals.copiesIn(wordsOf(part)).stream())
                                    .toList(),
                            other.task().attachments());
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

    /** A conversation's turns and instructions are sought one by one, since a copy may have replies between them. */
    private void choosePassages() {
        asked.forEach(uses::addAll);
        for (int subject = 0; subject < asked.size(); subject++) {
            List<String> telling = asked.get(subject).stream()
                    .filter(text -> text.length() >= MIN_PASSAGE_LENGTH && uses.count(text) <= MAX_SHARED)
                    .toList();
            double length = telling.stream().mapToInt(String::length).sum();
            for (String text : telling) {
                passages.add(new Passage(text, subject, text.length() / length));
            }
            if (telling.isEmpty()) {
                passages.add(new Passage(String.join("\n", asked.get(subject)), subject, 1));
            }
        }
    }

    /** A system message is the same for many cases, and is no part of what is held out. */
    private static String wordsAsked(Task task) {
        if (!task.isChat()) {
            return wordsOf(task.input());
        }
        return Message.listFrom(task.input()).stream()
                .filter(message -> !message.role().isInstruction())
                .map(message -> wordsOf(message.toValue().get("content")))
                .collect(joining("\n"));
    }

    private void addMatches(String place, List<CopyFinder.Copy> copies) {
        addMatches(place, copies, List.of());
    }

    /** Words are no copy of a case beside other attachments than its own, or beside none if several cases ask them. */
    private boolean isCopied(int subject, List<Attachment> beside) {
        if (attached.get(subject).isEmpty()) {
            return true;
        }
        return beside.isEmpty()
                ? asked.get(subject).stream().anyMatch(text -> uses.count(text) == 1)
                : !Collections.disjoint(attached.get(subject), beside);
    }

    /** A case is copied where passages that make up more than half of it are. */
    private void addMatches(String place, List<CopyFinder.Copy> copies, List<Attachment> beside) {
        Map<Integer, Double> weights = new HashMap<>();
        Map<Integer, Double> shares = new HashMap<>();
        copies.stream()
                .filter(copy -> isCopied(passages.get(copy.original()).subject, beside))
                .collect(Collectors.toMap(CopyFinder.Copy::original, CopyFinder.Copy::share, Math::max))
                .forEach((original, share) -> {
                    Passage passage = passages.get(original);
                    weights.merge(passage.subject, passage.weight, Double::sum);
                    shares.merge(passage.subject, passage.weight * share, Double::sum);
                });
        weights.values().removeIf(weight -> weight <= 0.5);
        shares.keySet().retainAll(weights.keySet());
        shares.forEach((subject, share) -> matches.merge(subject, new Match(place, share, 1), Match::and));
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
