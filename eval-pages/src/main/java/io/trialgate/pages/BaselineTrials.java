package io.trialgate.pages;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.ports.RunView;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** For each regressed case of a page, a trial that passed in the baseline. Their text is bounded. */
final class BaselineTrials {
    private static final int MAX_TEXT = 3_000_000;

    private record CaseName(String suite, String id) {}

    /** Empty for a case whose trial found no room. */
    private final Map<CaseName, Optional<TrialRow>> rows = new HashMap<>();

    private long size;

    BaselineTrials(RunView run, Collection<TrialSelection.Pick> picks, Previews previews) {
        picks.stream()
                .filter(TrialSelection.Pick::isFirstRegressedTrial)
                .collect(groupingBy(
                        pick -> pick.key().suite(), toMap(pick -> pick.key().id(), pick -> pick)))
                .forEach((suite, byId) -> run.baselineTrials(suite, byId.keySet())
                        .filter(trial -> trial.status() == Status.PASSED)
                        .forEach(trial -> rows.computeIfAbsent(
                                new CaseName(suite, trial.label().id()),
                                name -> fit(requireNonNull(byId.get(name.id())), trial, previews))));
    }

    Optional<TrialRow> of(TrialRow row) {
        return rows.getOrDefault(nameOf(row), Optional.empty());
    }

    /** Why a regressed case has no trial here. */
    String whyMissing(TrialRow row) {
        return rows.containsKey(nameOf(row))
                ? "This page has no room for more of the baseline's text. 'trialgate view' shows all of it."
                : "The baseline is not a run in this store, or this case's text is withheld. An exported baseline holds scores and no outputs.";
    }

    private Optional<TrialRow> fit(TrialSelection.Pick pick, TrialRecord trial, Previews previews) {
        if (size >= MAX_TEXT) {
            return Optional.empty();
        }
        TrialRow row = TrialRow.of(pick, trial, previews);
        size += row.size();
        return Optional.of(row);
    }

    private static CaseName nameOf(TrialRow row) {
        return new CaseName(row.pick().key().suite(), row.pick().key().id());
    }
}
