package io.trialgate.domain.internal.results;

import io.trialgate.domain.internal.statistics.BettingTest;
import io.trialgate.domain.results.Passes;
import java.util.OptionalDouble;

/**
 * Tests whether one variant leads another, from their results on cases in a random order. Two tests must both be won. The
 * first shows that its pass rate on all the cases would be higher. Of two equal variants that is true of one by luck, so the
 * second shows that it would also be higher on endless cases like these, from one case of each cluster.
 */
final class Lead {
    private static final int ENDLESS = Integer.MAX_VALUE;
    /** A difference is scaled to lie from 0 to 1, so this is a tie. */
    private static final double TIE = 0.5;

    private final BettingTest onTheseCases;
    private final BettingTest onCasesLikeThese;
    private boolean shownOnThese;
    private boolean shownOnOthers;
    private int seen;

    Lead(int cases, double risk) {
        this.onTheseCases = new BettingTest(cases, cases * TIE, OptionalDouble.empty(), risk);
        this.onCasesLikeThese = new BettingTest(ENDLESS, ENDLESS * TIE, OptionalDouble.empty(), risk);
    }

    /** Takes the next case. Unresolved trials count against the lead. */
    void add(Passes leader, Passes other, boolean firstOfCluster) {
        double difference = (double) leader.passed() / leader.trials() - 1 + (double) other.failed() / other.trials();
        double value = TIE + difference / 2;
        seen++;
        onTheseCases.add(value, TIE);
        shownOnThese |= onTheseCases.isWon();
        if (firstOfCluster) {
            onCasesLikeThese.add(value, TIE);
            shownOnOthers |= onCasesLikeThese.isWon();
        }
    }

    /** How many cases it has taken. */
    int seen() {
        return seen;
    }

    boolean isShown() {
        return shownOnThese && shownOnOthers;
    }
}
