package io.trialgate.runtime.internal.check;

import com.google.common.collect.Lists;
import io.trialgate.domain.Case;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.internal.invariant.Invariants;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedTools;
import io.trialgate.runtime.internal.trial.ControlReader;
import io.trialgate.runtime.internal.trial.Observation;
import io.trialgate.support.grading.ConfiguredGrader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a grader of one case that needs a tool, a table or a field which the task does not offer. */
final class GraderNeeds {
    private static final Pattern TABLE_IN_EXPRESSION =
            Pattern.compile("(?<![.\\w'\"])(?<!has\\()state\\.(\\w++)(?!\\()");
    private static final List<String> CASE_PARTS = List.of("input", "context", "metadata");

    private final LoadedEval eval;
    private final LoadedTools loadedTools;
    private final ControlRunner controls;
    private final Case testCase;

    GraderNeeds(LoadedEval eval, ControlRunner controls) {
        this.eval = eval;
        this.loadedTools = eval.loadedTools();
        this.controls = controls;
        this.testCase = controls.reply().asked();
    }

    /** If the reference has {@code solved} the case, its tables and columns need no check. */
    void check(ControlResult emptyResult, boolean solved) throws Failure, InterruptedException {
        for (ControlGrade grade : emptyResult.grades()) {
            ConfiguredGrader grader = controls.graders().get(grade.grader());
            if (grader == null || grader.isProgram()) {
                continue;
            }
            Value options = grader.description();
            Pointer actual = Pointer.parse(options.get("actual").text());
            String part = actual.steps().isEmpty() ? "" : actual.steps().get(0);
            if (part.equals("state") || grade.read("state")) {
                if (loadedTools.environment() == null) {
                    reportMissing(grade, "reads /state, which only a live target in an environment has", "");
                } else if (!solved) {
                    checkTables(grade, options, actual);
                }
            }
            if (part.equals("tool_calls") || grade.read("tool_calls")) {
                checkTools(grade, options);
            }
            if (grade.read("ending") && !eval.target().isLive()) {
                reportMissing(grade, "reads /ending, which only a live target has", "");
            }
            if (CASE_PARTS.contains(part) && inCase(actual).isAbsent()) {
                reportMissing(grade, "reads " + actual + ", which the case does not have", "");
            }
        }
    }

    private void checkTools(ControlGrade grade, Value options) {
        Target callable = eval.target().callable();
        if (!loadedTools.offersTools()
                && (eval.target().model() != null || (callable != null && !callable.mayReportToolCalls()))) {
            reportMissing(grade, "reads /tool_calls, and the target has no tools whose calls can be seen", "");
        }
        List<String> only =
                options.get("only").oneOrMany().stream().map(Value::text).toList();
        only.forEach(name -> requireDeclared(grade, name));
        if (!options.get("type").text().equals("tool_calls")
                || options.get("negate").isTrue()) {
            return;
        }
        Invariants invariants = loadedTools.invariants(controls.inspected().suite(), testCase);
        for (Value expected : answerKey(options).oneOrMany()) {
            String name = ControlReader.call(expected).name();
            if (!name.isEmpty() && (only.isEmpty() || only.contains(name))) {
                requireDeclared(grade, name);
                invariants
                        .violationsBeforeCall(new ToolCall(name, Value.object().build(), Value.MISSING, false))
                        .stream()
                        .filter(objection -> !objection.code().equals("unapproved_write"))
                        .forEach(objection ->
                                reportMissing(grade, "expects a call that the permissions forbid", objection.detail()));
            }
        }
    }

    /** A target that is served no tools brings its own, of which the eval need not declare all. */
    private void requireDeclared(ControlGrade grade, String tool) {
        List<String> offered = Lists.transform(loadedTools.offeredIn(testCase), Model.Tool::name);
        if (loadedTools.offersTools() && !offered.contains(tool)) {
            reportMissing(grade, "names a tool that the eval does not have", Words.unknown("tool", tool, offered));
        }
    }

    /** Only a state that is all tables is checked, since a target can make any file. */
    private void checkTables(ControlGrade grade, Value options, Pointer actual) throws Failure, InterruptedException {
        Value state;
        try {
            state = controls.trialContext().call(() -> {
                try (Observation fresh = controls.observe(CaseControls.NOTHING)) {
                    return fresh.state().state();
                }
            });
        } catch (IllegalStateException | UncheckedIOException e) {
            // FixtureStability has noted that this state cannot be read whole.
            return;
        }
        if (state.fields().isEmpty() || !state.fields().values().stream().allMatch(Value::isList)) {
            return;
        }
        List<String> steps =
                actual.steps().size() > 1 && actual.steps().get(0).equals("state") ? actual.steps() : List.of();
        Stream.concat(
                        steps.stream().skip(1).limit(1),
                        TABLE_IN_EXPRESSION
                                .matcher(options.get("expression").text())
                                .results()
                                .map(found -> found.group(1)))
                .filter(table -> state.get(table).isMissing() && !mayBeCreated())
                .forEach(table -> reportMissing(
                        grade,
                        "reads a table that the fixture does not have",
                        Words.unknown("table", table, state.fields().keySet())));
        Set<String> columns = steps.isEmpty()
                ? Set.of()
                : state.get(steps.get(1)).get(0).fields().keySet();
        Stream<String> wanted = steps.size() > 3
                ? Stream.of(steps.get(3))
                : options.get("type").text().equals("json_equals")
                                && options.get("ignore").isMissing()
                                && !options.get("negate").isTrue()
                        ? answerKey(options).oneOrMany().stream().flatMap(row -> row.fields().keySet().stream())
                        : Stream.empty();
        wanted.filter(column -> !columns.isEmpty() && !columns.contains(column) && !mayBeCreated())
                .forEach(column -> reportMissing(
                        grade,
                        "needs a column that its table does not have",
                        Words.unknown("column", column, columns)));
    }

    private boolean mayBeCreated() {
        return loadedTools.tools().values().stream()
                .anyMatch(
                        tool -> tool.description().get("sql").text().matches("(?is).*\\b(create|alter)\\s+table\\b.*"));
    }

    private Value answerKey(Value options) {
        return ControlReader.structured(
                !options.get("value").isMissing()
                        ? options.get("value")
                        : options.get("expected").isText()
                                ? inCase(Pointer.parse(options.get("expected").text()))
                                : testCase.expected());
    }

    private Value inCase(Pointer pointer) {
        Value found = Value.object()
                .put("input", testCase.task().input())
                .put("expected", testCase.expected())
                .put("context", testCase.context())
                .put("metadata", testCase.metadata())
                .build();
        for (String step : pointer.steps()) {
            found = Pointer.step(ControlReader.structured(found), step);
        }
        return found;
    }

    private void reportMissing(ControlGrade grade, String what, String excerpt) {
        controls.found(Check.NOT_OFFERED, grade.grader() + " " + what, excerpt);
    }
}
