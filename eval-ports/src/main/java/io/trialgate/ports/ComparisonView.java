package io.trialgate.ports;

import io.trialgate.domain.results.ComparedCase;
import io.trialgate.domain.results.Leaderboard;
import java.util.List;
import java.util.stream.Stream;

/** Runs side by side, as a {@link ComparisonReporter} sees them. */
public interface ComparisonView {
    /** Each variant's label, figures and place. */
    Leaderboard leaderboard();

    /** The variants' runs, in the order of the standings. One run may show a case's text that another withholds. */
    List<RunView> runs();

    /** The cases that the runs share, with no text. It can be asked for again. */
    Stream<ComparedCase> cases();
}
