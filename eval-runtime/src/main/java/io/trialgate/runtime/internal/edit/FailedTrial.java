package io.trialgate.runtime.internal.edit;

import static java.util.Objects.requireNonNullElse;

import io.trialgate.domain.Case;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Response;
import io.trialgate.domain.Script;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Trial;
import io.trialgate.domain.Turn;
import io.trialgate.domain.privacy.SecretMask;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.records.StoredTrials;
import io.trialgate.store.CaseKeys;
import io.trialgate.store.CaseRows;
import io.trialgate.store.RunRecord;
import io.trialgate.store.StoredCase;
import io.trialgate.store.StoredRun;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A trial that failed, as the source of a new case. */
record FailedTrial(
        String run, RunRecord.StoredSuite suite, CaseLabel label, Case testCase, Trial trial, Response response) {
    static FailedTrial find(StoredRun run, EditRequest edit) {
        List<Found> found = new StoredTrials(run, name -> edit.suite() == null || name.equals(edit.suite()), false)
                .batches((suite, batch) -> batch.results().stream()
                        .filter(result -> result.label().id().equals(edit.id()))
                        .map(result -> new Found(suite, StoredCase.read(batch, result, StoredCase.Text.ALL)))
                        .toList())
                .toList();
        String where = "run " + run.record().id();
        List<Found> failed =
                found.stream().filter(each -> each.failure(edit).isPresent()).toList();
        if (failed.isEmpty() && !found.isEmpty()) {
            throw new InvalidInputException(
                    "in " + where + ", " + (edit.trial() == 0 ? "no trial" : "no trial " + edit.trial()) + " of case "
                            + Words.quote(edit.id()) + " failed; a case is added only from a failure");
        }
        String name = edit.chooseAmong(
                failed.stream().map(each -> each.suite().name()).toList(), where);
        StoredCase stored = failed.get(0).stored();
        Case testCase = stored.testCase();
        int index = failed.get(0).failure(edit).orElseThrow();
        if (testCase == null) {
            throw new InvalidInputException(
                    where + " holds no text of " + name + "/" + edit.id() + "; it was purged or not kept");
        } else if (stored.trials().get(index).sawCanary()
                && failed.get(0).suite().plan().kind() != SuiteKind.HOLDOUT) {
            throw new InvalidInputException("this trial showed a holdout's canary, so its text is not copied");
        }
        Response response = stored.evidence().get(index).response();
        return new FailedTrial(
                run.record().id(),
                failed.get(0).suite(),
                stored.label(),
                testCase,
                stored.trials().get(index),
                requireNonNullElse(response, Response.of(Value.MISSING)));
    }

    private record Found(RunRecord.StoredSuite suite, StoredCase stored) {
        OptionalInt failure(EditRequest edit) {
            return IntStream.range(0, stored.trials().size())
                    .filter(i -> edit.trial() == 0 || stored.trials().get(i).number() == edit.trial())
                    .filter(i -> Set.of(Status.FAILED, Status.TARGET_ERROR)
                            .contains(stored.trials().get(i).status()))
                    .findFirst();
        }
    }

    /** The new case's fields. */
    Value fields(EditRequest edit, List<String> warnings) {
        Value output = response.output();
        Value old = CaseRows.flat(testCase);
        Map<String, Value> fields = new LinkedHashMap<>(old.fields());
        if (!edit.expected().isMissing() && !edit.expected().equals(testCase.expected())) {
            if (edit.expected().text().strip().equals(output.text().strip())) {
                throw new InvalidInputException(
                        "that answer key is the output that failed; if the output was right, correct the case that it failed");
            }
            fields.put("expected", edit.expected());
            fields.putAll(scriptExpecting(edit.expected()).toValue().fields());
            if (fields.remove("reference") != null) {
                warnings.add("the reference was written for the old answer key, and is left out");
            }
        }
        // A trial that failed only by a violation or a crash may have had a good output.
        if (output.isAbsent() || !lastReplyFailed()) {
            warnings.add("no grader failed " + (testCase.script().isEmpty() ? "an output" : "the last reply")
                    + " of this trial, so it gives no 'bad' output");
        } else if (!SecretMask.marksIn(output.text()).isEmpty()) {
            warnings.add("a secret was masked in this trial's output, so it gives no 'bad' output");
        } else {
            fields.put(
                    "bad",
                    Value.list(Stream.concat(testCase.bad().stream(), Stream.of(output))
                            .distinct()
                            .toList()));
        }
        String origin = CaseKeys.originOfCopy(run, suite.name(), edit.id(), trial.number());
        return Value.from(fields).toBuilder()
                .put("id", edit.newId())
                .put("critical", edit.critical() ? Value.TRUE : Value.MISSING)
                .put(
                        "origin",
                        old.get("origin").isMissing()
                                ? origin
                                : origin + "; " + old.get("origin").text())
                .put("added_reason", edit.reason())
                .build();
    }

    /** The script, with a new answer key in the last turn if that turn gave the case its key. */
    private Script scriptExpecting(Value key) {
        Script script = testCase.script();
        List<Turn> turns = new ArrayList<>(script.turns());
        int last = turns.size() - 1;
        if (last >= 0
                && script.userInstructions() == null
                && !testCase.expected().isAbsent()
                && turns.get(last).expected().equals(testCase.expected())) {
            turns.set(last, turns.get(last).expecting(key));
        }
        return new Script(turns, script.userInstructions());
    }

    /** False if only an earlier turn failed, or if the conversation ended before its last turn. */
    private boolean lastReplyFailed() {
        Script script = testCase.script();
        int last = response.conversation().replies().size() - 1;
        return last + 1 >= script.turns().size()
                && trial.grades().stream()
                        .filter(each -> each.required() && each.grade().verdict() == Grade.Verdict.FAIL)
                        .anyMatch(each -> script.turnOf(each.grader()).orElse(last) == last);
    }
}
