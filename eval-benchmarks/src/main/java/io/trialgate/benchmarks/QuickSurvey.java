package io.trialgate.benchmarks;

import static java.util.stream.Collectors.joining;

import com.google.common.math.Quantiles;
import io.trialgate.domain.Case;
import io.trialgate.domain.gate.Rule;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Trialgate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Prints how many times fewer calls a quick run makes, for each suite size that is given, as rows of a Markdown table. The
 * suites are made up, and each gate asks for a pass rate of 70%. It counts calls and times nothing, so it is no JMH benchmark.
 */
public final class QuickSurvey {
    private static final int THRESHOLD = 70;
    private static final int EARLIER_RATE = 75;
    /** In a hundred cases, at least this many newly fail since the earlier run, and at least as many newly pass. */
    private static final int CHANGED = 4;

    private static final List<Integer> DISTANCES = List.of(-20, -10, -5, -2, 0, 2, 5, 10, 20);
    private static final int SEEDS = 15;
    private static final int IN_FLIGHT = 8;
    private static final int MILLIS_PER_CALL = 2;

    enum Gate {
        MIN("`min`"),
        MIN_AFTER_A_RUN("`min`, earlier run"),
        MAX_DROP("`max_drop`");

        private final String label;

        Gate(String label) {
            this.label = label;
        }
    }

    private QuickSurvey() {}

    public static void main(String[] sizes) {
        System.out.println(DISTANCES.stream()
                .map(distance -> String.format(Locale.ROOT, "%+d", distance))
                .collect(joining(" | ", "| Gate | Cases | ", " |")));
        for (Gate gate : Gate.values()) {
            Arrays.stream(sizes).mapToInt(Integer::parseInt).forEach(cases -> System.out.println(row(gate, cases)));
        }
    }

    private static String row(Gate gate, int cases) {
        return DISTANCES.stream()
                .map(distance -> IntStream.range(0, SEEDS)
                        .map(seed -> calls(gate, cases, THRESHOLD + distance, seed))
                        .toArray())
                .map(calls -> String.format(
                        Locale.ROOT, "%.1f", cases / Quantiles.median().compute(calls)))
                .collect(joining(" | ", String.format(Locale.ROOT, "| %s | %,d | ", gate.label, cases), " |"));
    }

    /** The calls of one quick run, in a store of its own, of a target that passes this many cases in a hundred. */
    static int calls(Gate gate, int cases, int rate, long seed) {
        Rule rule = gate == Gate.MAX_DROP
                ? Rule.passRate().maxDrop((EARLIER_RATE - THRESHOLD) / 100.0)
                : Rule.passRate().atLeast(THRESHOLD / 100.0);
        RunOptions options = new RunOptions().quick(seed).concurrency(IN_FLIGHT);
        int firstPass = CHANGED + Math.max(0, EARLIER_RATE - rate);
        AtomicInteger calls = new AtomicInteger();
        Target candidate = Target.of(task -> {
            calls.incrementAndGet();
            Thread.sleep(MILLIS_PER_CALL);
            return answer(task.text(), place -> place >= firstPass && place < firstPass + rate);
        });
        try (Trialgate trialgate = Trialgate.builder().build()) {
            if (gate != Gate.MIN) {
                Target target = Target.of(task -> answer(task.text(), place -> place < EARLIER_RATE));
                Run earlier = trialgate.run(eval(cases, rule, target));
                options = gate == Gate.MAX_DROP ? options.baseline(earlier) : options;
            }
            trialgate.run(eval(cases, rule, candidate), options);
        }
        return calls.get();
    }

    private static String answer(String number, IntPredicate passesInEachHundred) {
        return passesInEachHundred.test(Integer.parseInt(number) % 100) ? "yes" : "no";
    }

    private static Eval eval(int size, Rule rule, Target target) {
        List<Case> cases = IntStream.range(0, size)
                .mapToObj(i -> Case.of("c" + i, Integer.toString(i), "yes"))
                .toList();
        return Eval.builder("quick")
                .target(target)
                .suite(Suite.regression("s").cases(cases).grader(Graders.equalTo()))
                .rule(rule)
                .build();
    }
}
