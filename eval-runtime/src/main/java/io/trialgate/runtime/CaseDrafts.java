package io.trialgate.runtime;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.CaseEditor;
import io.trialgate.ports.CaseEditorProvider;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Problem;
import io.trialgate.ports.Problems;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.scan.EvalValidation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads an eval as a draft would leave it, and lets the draft replace the user's files only if all is as intended. */
final class CaseDrafts {
    private final Path file;
    private final Plugins plugins;
    final LoadedEval eval;

    CaseDrafts(Path file, Plugins plugins) {
        this.file = file;
        this.plugins = plugins;
        this.eval = Eval.from(file).plugins(plugins).build().loaded();
    }

    CaseEditor editor() {
        CaseEditorProvider provider = plugins.find(CaseEditorProvider.class, "file")
                .orElseThrow(() -> new InvalidInputException(
                        "editing cases needs io.trialgate:eval-adapters-file on the class path"));
        return Loading.of(plugins)
                .require(Spec.object(Map.of(), Location.NONE).with("eval", file.toString()), provider::create);
    }

    SuiteContent read(String suite, String id) {
        return SuiteContent.read(suite(eval, suite), id);
    }

    /** The suite that has the case, leaving one aside. */
    SuiteContent find(CaseEdit edit, @Nullable String except) {
        List<SuiteContent> having = (edit.suite == null ? eval.suites().stream() : Stream.of(suite(eval, edit.suite)))
                .map(suite -> SuiteContent.read(suite, edit.id))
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

    /** The eval with the draft's cases. It has no problem that the eval lacks now, such as a rule's case being gone. */
    LoadedEval load(CaseEditor.Draft draft) {
        LoadedEval drafted = Eval.from(file)
                .plugins(plugins)
                .with("suites", draft.suites())
                .build()
                .loaded();
        List<String> problems = new ArrayList<>(problemsOf(drafted));
        if (!problems.isEmpty()) {
            problems.removeAll(problemsOf(eval));
        }
        // An empty suite is reported only while nothing else is, and no edit here empties one.
        problems.removeIf(problem -> problem.endsWith("so it would check nothing"));
        if (!problems.isEmpty()) {
            throw new InvalidInputException(
                    "nothing was changed, since the eval would then be refused: " + String.join("; ", problems));
        }
        return drafted;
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

    private static List<String> problemsOf(LoadedEval eval) {
        try {
            var unused = EvalValidation.scanWithoutTarget(eval, new Problems(), new RunOptions().settings());
            return List.of();
        } catch (InvalidInputException refusal) {
            return refusal.problems().stream().map(Problem::message).distinct().toList();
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
