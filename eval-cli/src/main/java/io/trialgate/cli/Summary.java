package io.trialgate.cli;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.NextStep;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.Reason;
import io.trialgate.domain.gate.ResultPhrases;
import io.trialgate.domain.results.CaseIds;
import io.trialgate.domain.results.Figures;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** A run's result, to be read in five seconds: the decision, why, and what to type next. */
final class Summary {
    private static final int MAX_IDS = 5;

    private final Terminal terminal;
    private final Run run;
    private final Outcome outcome;
    private final NextStep next;

    Summary(Terminal terminal, Run run, Subcommand typed, String eval) {
        this.terminal = terminal;
        this.run = run;
        this.outcome = run.outcome();
        this.next = new NextStep(
                run.id(),
                run.baseline().orElse(null),
                outcome,
                run.disputedTrials() > 0,
                typed.steps(run, eval),
                typed::command);
    }

    void print() {
        print(suite -> Map.of());
    }

    /** Prints the figures that {@code parts} gives under each suite's. */
    void print(Function<SuiteResult, Map<String, Figures>> parts) {
        terminal.line(run.manifest().eval() + (run.isTry() ? "   try " : "   run ") + run.id()
                + run.regradeOf().map(source -> "   regrade of " + source).orElse("") + "   manifest "
                + run.manifest().digest().substring(0, 8)
                + (run.modelRevisions().isEmpty() ? "" : "   model " + String.join(", ", run.modelRevisions())));
        run.label().ifPresent(label -> terminal.line("label " + label));
        run.baseline().ifPresent(baseline -> terminal.line("baseline " + baseline));
        terminal.line("");
        table(parts).lines().forEach(terminal::line);
        terminal.paragraph(outcome.suites().stream()
                .flatMap(suite ->
                        ResultPhrases.remarks(outcome, suite).stream().map(remark -> suite.name() + ": " + remark))
                .toList());
        terminal.paragraph(Stream.concat(
                        run.leftOut().stream().map(ResultPhrases::leftOut),
                        run.notes().stream().filter(note -> !terminal.hasWarned(note)))
                .map(note -> "note  " + note)
                .toList());
        printReasons();
        terminal.paragraph(ResultPhrases.earlyStop(outcome));
        terminal.line("");
        terminal.line(
                "Decision: ", outcome.decision(), outcome.decision().name(), ResultPhrases.decisionSummary(outcome));
        ResultPhrases.disputed(run.disputedTrials()).ifPresent(terminal::line);
        if (run.hasNewerReviews()) {
            terminal.line("There are newer reviews, which this decision does not count.");
            terminal.line("Next: " + next.typed().command("gate", run.id()));
        } else {
            next.advice().ifPresent(advice -> terminal.line("Next: " + advice));
        }
    }

    private Table table(Function<SuiteResult, Map<String, Figures>> parts) {
        Table table = new Table("suite", "kind", ">cases", ">passed", "pass rate (95%)", "vs baseline");
        for (SuiteResult suite : outcome.suites()) {
            row(
                    table,
                    suite.name(),
                    Words.of(suite.kind()),
                    suite.figures(),
                    ResultPhrases.difference(suite.baseline()));
            parts.apply(suite).forEach((name, figures) -> row(table, "  " + name, "", figures, ""));
        }
        return table;
    }

    private void row(Table table, String name, String kind, Figures figures, String difference) {
        table.add(
                name,
                kind,
                Words.number(figures.cases()),
                ResultPhrases.passed(outcome, figures),
                figures.metric("pass_rate").map(ResultPhrases::rate).orElse(""),
                difference);
    }

    private void printReasons() {
        if (outcome.reasons().isEmpty()) {
            return;
        }
        terminal.line("");
        List<TrialRecord> examples = new ArrayList<>(run.examples());
        for (Reason reason : outcome.reasons()) {
            terminal.line("", reason.decision(), ResultPhrases.mark(reason), "  " + reason.text());
            if (reason.decision() != Decision.PASS) {
                printCases(reason, examples);
            }
        }
        outcome.suites().forEach(this::printUnresolved);
    }

    /** A reason that fails names only the failing cases, so those that are unresolved beside them get a line of their own. */
    private void printUnresolved(SuiteResult suite) {
        List<Reason> unmet = outcome.reasons().stream()
                .filter(reason ->
                        reason.decision() != Decision.PASS && suite.name().equals(reason.suite()))
                .toList();
        CaseIds open = suite.unresolved();
        if (open.count() > 0
                && !run.isTry()
                && unmet.stream().anyMatch(reason -> reason.decision() == Decision.FAIL)
                && unmet.stream().noneMatch(reason -> reason.cases().equals(open))) {
            terminal.line(
                    "",
                    Decision.INCONCLUSIVE,
                    "OPEN",
                    "  " + suite.name() + ": " + Words.count(open.count(), "case") + " also unresolved: "
                            + firstIds(open.first(), open.count()));
        }
    }

    private static String firstIds(List<String> ids, long count) {
        return ids.stream().limit(MAX_IDS).collect(joining(", ")) + (count > MAX_IDS ? ", …" : "");
    }

    /** Shows the examples that belong to this reason and takes them from the list, then names the other cases. */
    private void printCases(Reason reason, List<TrialRecord> examples) {
        List<String> others = new ArrayList<>(reason.cases().first());
        int named = 0;
        for (TrialRecord trial : List.copyOf(examples)) {
            if ((reason.suite() == null || trial.suite().equals(reason.suite()))
                    && others.remove(trial.label().id())) {
                terminal.line("      · " + ResultPhrases.headline(trial));
                examples.remove(trial);
                named++;
            }
        }
        long left = reason.cases().count() - named;
        if (left > 0) {
            terminal.line("      · "
                    + (named > 0 ? "and " + Words.number(left) + " more: " : Words.count(left, "case") + ": ")
                    + firstIds(others, left));
        }
    }
}
