package io.trialgate.testkit.contract;

import static io.trialgate.testkit.contract.Checks.contractTest;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.trialgate.domain.Case;
import io.trialgate.domain.Turn;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problem;
import io.trialgate.ports.Problems;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;

/** The duties of a {@link CaseSource}. */
public final class CaseSourceContract {
    private static final int MANY = 5000;
    private static final int MAX_BATCH_SIZE = 2000;

    private CaseSourceContract() {}

    /**
     * Tests a source of cases.
     *
     * @param factory writes these cases' {@code id}, {@code input} and {@code expected}, all text, where the source reads them
     */
    public static Stream<DynamicNode> of(Function<List<Case>, CaseSource> factory) {
        return Stream.of(
                contractTest("gives every case as it was written, in order", () -> keepsCases(factory)),
                contractTest(
                        "gives batches of at most about 1,000 cases", () -> boundsBatches(factory.apply(cases(MANY)))),
                contractTest("gives the same batches to every cursor", () -> repeats(factory.apply(cases(MANY)))),
                contractTest(
                        "lets batches be decoded later, on other threads",
                        () -> decodesAnywhere(factory.apply(cases(MANY)))));
    }

    /**
     * Tests a source that can hold conversations.
     *
     * @param factory writes these cases as for {@link #of}, and their scripts too
     */
    public static Stream<DynamicNode> ofConversations(Function<List<Case>, CaseSource> factory) {
        Turn graded = Turn.of(Checks.AWKWARD).expecting("007").grader(Spec.type("contains"));
        List<Case> written = List.of(
                Case.builder()
                        .id("scripted")
                        .turn("Hello")
                        .turn(graded)
                        .turn("007")
                        .expected("8")
                        .build(),
                Case.builder().id("simulated").userInstructions(Checks.AWKWARD).build(),
                Case.builder()
                        .id("opened")
                        .input("Hello")
                        .userInstructions("Leave.")
                        .build(),
                Case.builder()
                        .id("both")
                        .turn(graded)
                        .userInstructions("Leave.")
                        .build());
        return Stream.of(contractTest(
                "gives every turn and the user's instructions as they were written", () -> keeps(written, factory)));
    }

    /** Tests a source that holds two cases with a mistake each, and after them one good case. */
    public static Stream<DynamicNode> ofTwoMistakes(CaseSource source) {
        return Stream.of(contractTest("reports each mistake with its place, and reads on", () -> {
            Problems problems = new Problems();
            assertEquals(1, read(source, problems).stream().mapToInt(List::size).sum(), "how many cases were given");
            List<Problem> found = assertThrows(InvalidInputException.class, problems::check, "nothing was reported")
                    .problems();
            assertEquals(2, found.size(), found::toString);
            found.forEach(
                    problem -> assertFalse(problem.location().source().isEmpty(), () -> problem + " has no place"));
        }));
    }

    static List<Case> cases(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> Case.of("case-" + (count - i), i + ": " + Checks.AWKWARD, "00" + i))
                .toList();
    }

    static List<CaseSource.Entry> entries(CaseSource source) {
        Problems problems = new Problems();
        List<CaseSource.Entry> entries =
                read(source, problems).stream().flatMap(List::stream).toList();
        problems.check();
        return entries;
    }

    private static void keepsCases(Function<List<Case>, CaseSource> factory) {
        for (int count : new int[] {1, MANY}) {
            keeps(cases(count), factory);
        }
    }

    private static void keeps(List<Case> written, Function<List<Case>, CaseSource> factory) {
        assertIterableEquals(
                written.stream().map(CaseSourceContract::content).toList(),
                entries(factory.apply(written)).stream()
                        .map(entry -> content(entry.testCase()))
                        .toList());
    }

    private static List<Object> content(Case each) {
        return List.of(
                each.id(), each.task().input(), each.expected(), each.script().toValue());
    }

    private static void boundsBatches(CaseSource source) {
        read(source, new Problems())
                .forEach(batch -> assertTrue(batch.size() <= MAX_BATCH_SIZE, "a batch of " + batch.size()));
    }

    private static void repeats(CaseSource source) throws InterruptedException {
        List<List<CaseSource.Entry>> first = read(source, new Problems());
        Checks.runConcurrently(thread -> read(source, new Problems()))
                .forEach(again -> assertIterableEquals(first, again));
    }

    private static void decodesAnywhere(CaseSource source) throws InterruptedException {
        Map<Integer, List<CaseSource.Entry>> decoded = Collections.synchronizedMap(new TreeMap<>());
        try (CaseSource.Cursor cursor = source.open(new Problems())) {
            List<CaseSource.Batch> batches = new ArrayList<>();
            for (CaseSource.Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                batches.add(batch);
            }
            Checks.runConcurrently(thread -> {
                for (int i = batches.size() - 1 - thread; i >= 0; i -= Checks.THREADS) {
                    decoded.put(i, batches.get(i).decode());
                }
                return true;
            });
            cursor.finish();
        }
        assertIterableEquals(read(source, new Problems()), decoded.values());
    }

    private static List<List<CaseSource.Entry>> read(CaseSource source, Problems problems) {
        List<List<CaseSource.Entry>> batches = new ArrayList<>();
        try (CaseSource.Cursor cursor = source.open(problems)) {
            for (CaseSource.Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                batches.add(batch.decode());
                double progress = cursor.progress();
                assertTrue(progress >= 0 && progress <= 1, "progress is from 0 to 1, not " + progress);
            }
            cursor.finish();
        }
        return batches;
    }
}
