package io.trialgate.runtime.internal.edit;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.CaseEditor;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Problem;
import io.trialgate.ports.Problems;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.runtime.internal.scan.EvalValidation;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads an eval as it is, and as a draft of its cases would leave it. */
public final class CaseDrafts {
    final Path file;
    private final Plugins plugins;
    private final Function<Spec, LoadedEval> withSuites;
    final LoadedEval eval;

    /** {@code withSuites} loads the eval file again, with its {@code suites} replaced. */
    public CaseDrafts(Path file, Plugins plugins, LoadedEval eval, Function<Spec, LoadedEval> withSuites) {
        this.file = file;
        this.plugins = plugins;
        this.eval = eval;
        this.withSuites = withSuites;
    }

    CaseEditor editor() {
        return plugins.service(CaseEditor.class, "editing cases");
    }

    SuiteContent read(String suite, String id) {
        return SuiteContent.read(suite(eval, suite), id);
    }

    /** The suite that has the case. If several do, {@code except} is not considered. */
    SuiteContent find(EditRequest edit, @Nullable String except) {
        List<SuiteContent> having = (edit.suite() == null
                        ? eval.suites().stream()
                        : Stream.of(suite(eval, edit.suite())))
                .map(suite -> SuiteContent.read(suite, edit.id()))
                .filter(content -> content.entry() != null)
                .toList();
        List<SuiteContent> found = having.size() == 1
                ? having
                : having.stream()
                        .filter(content -> !content.name().equals(except))
                        .toList();
        var unused = edit.chooseAmong(found.stream().map(SuiteContent::name).toList(), file.toString());
        return found.get(0);
    }

    /** The eval with the draft's cases. Refuses a draft that gives it a new problem, such as a rule whose case is gone. */
    LoadedEval load(CaseEditor.Draft draft) {
        LoadedEval drafted = withSuites.apply(draft.suites());
        List<Problem> problems = problemsOf(drafted);
        List<String> known = problems.isEmpty()
                ? List.of()
                : problemsOf(eval).stream().map(Problem::message).toList();
        List<String> added = problems.stream()
                .filter(problem -> !known.contains(problem.message()) && !isAtEmptySuite(problem, drafted))
                .map(Problem::message)
                .distinct()
                .toList();
        if (!added.isEmpty()) {
            throw new InvalidInputException(
                    "nothing was changed, since the eval would then be refused: " + String.join("; ", added));
        }
        return drafted;
    }

    /** No edit empties a suite. An empty one is reported only while nothing else is, so it can seem to be a new problem. */
    private static boolean isAtEmptySuite(Problem problem, LoadedEval eval) {
        List<LoadedSuite> there = eval.suites().stream()
                .filter(suite -> suite.location().equals(problem.location()))
                .toList();
        return !there.isEmpty()
                && there.stream().allMatch(suite -> SuiteContent.read(suite, "").hasNoCaseToRun());
    }

    /** A suite as the draft leaves it, in which every other case is as it was. */
    static SuiteContent after(LoadedEval drafted, SuiteContent before, String id) {
        SuiteContent after = SuiteContent.read(suite(drafted, before.name()), id);
        if (!after.others().equals(before.others())) {
            throw new InvalidInputException(
                    before.suite().location(),
                    "nothing was changed, since suite '" + before.name()
                            + "' would not load to the intended cases; check that its 'map' has a place for the id");
        }
        return after;
    }

    private static List<Problem> problemsOf(LoadedEval eval) {
        try {
            var unused = EvalValidation.scanWithoutTarget(eval, new Problems(), RunSettings.QUIET);
            return List.of();
        } catch (InvalidInputException refusal) {
            return refusal.problems();
        }
    }

    private static LoadedSuite suite(LoadedEval eval, String name) {
        return eval.suites().stream()
                .filter(suite -> suite.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(Words.unknown(
                        "suite",
                        name,
                        eval.suites().stream().map(LoadedSuite::name).toList())));
    }
}
