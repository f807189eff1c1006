package io.trialgate.benchmarks;

import com.google.common.collect.Sets;
import java.io.PrintStream;
import java.util.Map;
import java.util.Set;

/** Compares two sets of results. A figure has changed only if its two error bars do not overlap. */
final class ScoreComparison {
    static final int NONE_WORSE = 0;
    static final int REGRESSION = 1;
    static final int UNDECIDED = 2;

    private ScoreComparison() {}

    /** Prints the changes and returns the exit code. */
    static int report(Map<String, Score> before, Map<String, Score> after, PrintStream out) {
        int shared = 0;
        int worse = 0;
        int better = 0;
        int unknown = 0;
        for (Map.Entry<String, Score> each : after.entrySet()) {
            Score earlier = before.get(each.getKey());
            Score later = each.getValue();
            if (earlier == null) {
                continue;
            }
            shared++;
            String change = each.getKey() + ": " + earlier + " -> " + later;
            if (!later.canBeComparedWith(earlier)) {
                unknown++;
                out.println("unknown " + change + "; both need the same unit and at least 3 iterations (-i)");
            } else if (!later.overlaps(earlier)) {
                boolean isWorse = later.isWorseThan(earlier);
                worse += isWorse ? 1 : 0;
                better += isWorse ? 0 : 1;
                out.println((isWorse ? "WORSE   " : "better  ") + change);
            }
        }
        Set<String> unpaired = Sets.symmetricDifference(before.keySet(), after.keySet());
        out.println(worse + " worse, " + better + " better, " + (shared - worse - better - unknown)
                + " within the error bars, " + unknown + " unknown, " + unpaired.size() + " in one file only");
        if (worse > 0) {
            return REGRESSION;
        }
        return shared == 0 || unknown > 0 ? UNDECIDED : NONE_WORSE;
    }
}
