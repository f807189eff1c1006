package io.trialgate.runtime.internal.query;

import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.runtime.Neighbours;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Walks a run's index in both directions from one trial. It reads no text. */
public final class NeighbourSearch {
    private NeighbourSearch() {}

    /** There are none if the run does not have this trial's case. */
    public static Neighbours around(OpenRun run, TrialRecord trial, Predicate<Status> wanted) {
        return run.withId(trial.label().id())
                .filter(each -> each.suite().equals(trial.suite()))
                .findFirst()
                .map(found -> {
                    int place = found.batch().firstTrial(found.place())
                            + trial.trial().number()
                            - 1;
                    return new Neighbours(
                            nearest(run, found.batch(), place, -1, wanted),
                            nearest(run, found.batch(), place, 1, wanted));
                })
                .orElse(new Neighbours(Optional.empty(), Optional.empty()));
    }

    private static Optional<Neighbours.Place> nearest(
            OpenRun run, BatchIndex start, int from, int step, Predicate<Status> wanted) {
        List<BatchIndex> batches = run.batches();
        for (int i = batches.indexOf(start); i >= 0 && i < batches.size(); i += step) {
            BatchIndex batch = batches.get(i);
            int first = batch.equals(start) ? from + step : step > 0 ? 0 : batch.trials() - 1;
            for (int trial = first; trial >= 0 && trial < batch.trials(); trial += step) {
                if (wanted.test(batch.status(trial))) {
                    return run.resultsOf(batch).stream()
                            .flatMap(result -> result.trials().stream()
                                    .map(each -> new Neighbours.Place(
                                            batch.suite.name(), result.label().id(), each.number())))
                            .skip(trial)
                            .findFirst();
                }
            }
        }
        return Optional.empty();
    }
}
