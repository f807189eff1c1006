package io.trialgate.runtime;

import com.google.common.collect.Streams;
import io.trialgate.domain.results.ComparedCase;
import io.trialgate.domain.results.Leaderboard;
import io.trialgate.domain.results.Standing;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.ComparisonReporter;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.runtime.internal.compare.ComparedRuns;
import io.trialgate.store.SuiteResultCodec;
import io.trialgate.support.io.OutputFile;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs side by side: how each did on the same cases, and which of them lead. */
public final class RunComparison {
    private final List<Run> runs;
    private final ComparedRuns compared;

    RunComparison(List<Run> runs) {
        if (runs.isEmpty() || runs.stream().map(Run::id).distinct().count() < runs.size()) {
            throw new InvalidInputException("a comparison needs runs, and each of them only once");
        }
        this.runs = List.copyOf(runs);
        runs.forEach(run -> run.stored().record().refuseIfTry("be compared"));
        // The interrupt that stopped the runs must not keep their results from being read.
        boolean interrupted = Thread.interrupted();
        try {
            this.compared = ComparedRuns.of(runs.stream().map(Run::stored).toList());
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** The runs, in the order of the leaderboard's standings. */
    public List<Run> runs() {
        return runs;
    }

    /** Each run's label, figures and place. */
    public Leaderboard leaderboard() {
        return compared.leaderboard();
    }

    /** The runs that have no critical failure, and are not shown to be worse than the best. */
    public List<Run> leaders() {
        List<String> ids = leaderboard().leaders().stream().map(Standing::run).toList();
        return runs.stream().filter(run -> ids.contains(run.id())).toList();
    }

    /** Each case that the runs share, with its result in each. {@link Run#trials(TrialFilter)} has its text. */
    public Stream<ComparedCase> cases() {
        return compared.sharedCases();
    }

    /** The results, as {@code trialgate compare --json} prints them. */
    public Value toValue() {
        Leaderboard board = leaderboard();
        return Value.object()
                .put(
                        "runs",
                        Value.list(Streams.zip(runs.stream(), board.standings().stream(), RunComparison::toValue)
                                .toList()))
                .put("leaders", Value.from(leaders().stream().map(Run::id).toList()))
                .put("cases", board.cases())
                .put("conclusion", board.conclusion())
                .put("notes", Value.from(board.notes()))
                .build();
    }

    private static Value toValue(Run run, Standing standing) {
        Value.Builder metrics = Value.object();
        standing.figures()
                .metrics()
                .forEach((name, estimate) -> metrics.put(name, SuiteResultCodec.estimate(estimate)));
        return run.toValue().toBuilder()
                .put("label", standing.label())
                .put("set", Value.from(run.settings()))
                .put("place", Words.of(standing.place()))
                .put("dropped", standing.droppedAfter() != null)
                .put("metrics", metrics.build())
                .put("difference", SuiteResultCodec.estimate(standing.difference()))
                .build();
    }

    /**
     * Writes a report in the format that the file's extension implies: {@code compare.html} or {@code compare.md}.
     *
     * @throws InvalidInputException if no installed format that shows comparisons has that extension
     * @throws java.io.UncheckedIOException if the file cannot be written
     */
    public void report(Path file) {
        Reports reports = new Reports(runs.get(0).stored().runStore(), Plugins.installed());
        ComparisonReporter reporter = reports.comparisonReporter(reports.requireFormatOf(file));
        OutputFile.write(file, out -> reports.write(this, reporter, out));
    }
}
