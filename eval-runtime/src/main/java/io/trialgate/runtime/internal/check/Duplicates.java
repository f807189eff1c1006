package io.trialgate.runtime.internal.check;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import io.trialgate.domain.Case;
import io.trialgate.domain.Turn;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Texts;
import io.trialgate.domain.value.Value;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds cases that set the same task in the same environment. It keeps eight bytes a case, and reads the cases again only if
 * some are repeats, to name them.
 */
final class Duplicates implements Inspection {
    private final CheckContext context;
    private final boolean recorded;
    private long[] tasks = new long[0];
    private int size;

    private record First(String suite, String id, long answerKey) {}

    Duplicates(CheckContext context) {
        this.context = context;
        this.recorded = !context.eval().target().isLive();
    }

    @Override
    public void inspect(InspectedCase inspected) {
        if (hasInput(inspected)) {
            add(hashOfTask(inspected.testCase()));
        }
    }

    private synchronized void add(long task) {
        tasks = Longs.ensureCapacity(tasks, size + 1, size / 2);
        tasks[size++] = task;
    }

    @Override
    public void finish() throws InterruptedException {
        long[] repeated = takeRepeated();
        if (repeated.length == 0) {
            return;
        }
        First[] firsts = new First[repeated.length];
        context.readCasesInOrder(inspected -> {
            Case testCase = inspected.testCase();
            int place = hasInput(inspected) ? Arrays.binarySearch(repeated, hashOfTask(testCase)) : -1;
            if (place < 0) {
                return;
            }
            long answerKey = hashOfKeys(testCase);
            First first = firsts[place];
            if (first == null) {
                firsts[place] = new First(inspected.suite().name(), testCase.id(), answerKey);
            } else {
                context.found(
                        Check.DUPLICATE_CASE,
                        inspected.subject(),
                        "the same input as " + first.suite() + "/"
                                + context.credentials().mask(first.id())
                                + (first.answerKey() == answerKey ? "" : ", with another answer key"));
            }
        });
    }

    private synchronized long[] takeRepeated() {
        long[] sorted = tasks;
        tasks = new long[0];
        Arrays.sort(sorted, 0, size);
        return IntStream.range(1, size)
                .filter(i -> sorted[i] == sorted[i - 1] && (i == 1 || sorted[i] != sorted[i - 2]))
                .mapToLong(i -> sorted[i])
                .toArray();
    }

    private static boolean hasInput(InspectedCase inspected) {
        return !inspected.testCase().question().isAbsent();
    }

    /** A live target never sees the context, but a recorded one may have been given it. */
    private long hashOfTask(Case testCase) {
        return Fingerprint.of(Value.object()
                        .put(
                                "input",
                                Value.list(Lists.transform(testCase.scriptedTasks(), task -> normalized(task.input()))))
                        .put("attachments", testCase.task().attachmentsValue())
                        .put("user", normalized(Value.from(testCase.script().userInstructions())))
                        .put("setup", testCase.setup().toValue())
                        .put("context", recorded ? normalized(testCase.context()) : Value.NULL)
                        .build())
                .high();
    }

    private static long hashOfKeys(Case testCase) {
        Stream<Value> ofTurns = testCase.script().turns().stream()
                .map(Turn::expected)
                .filter(key -> !key.isMissing() && !key.equals(testCase.expected()));
        return Fingerprint.of(Value.list(Stream.concat(ofTurns, Stream.of(testCase.expected()))
                        .map(Duplicates::normalized)
                        .toList()))
                .high();
    }

    /** Removes the differences that nobody sees: spacing and Unicode composition. */
    private static Value normalized(Value value) {
        if (value.isAbsent()) {
            return Value.NULL;
        } else if (value.isList() || value.isObject()) {
            return value;
        }
        return Value.of(
                CharMatcher.whitespace().trimAndCollapseFrom(Texts.normalized(value.text(), Normalizer.Form.NFC), ' '));
    }
}
