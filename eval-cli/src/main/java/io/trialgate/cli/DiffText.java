package io.trialgate.cli;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.Diff;
import io.trialgate.runtime.Run;
import org.jspecify.annotations.Nullable;

/** Two runs side by side. */
final class DiffText {
    private static final int MAX_VALUE_LENGTH = 100;
    private static final int MAX_LINE_LENGTH = 400;

    private final Terminal terminal;
    private final int limit;
    private boolean cut;

    DiffText(Terminal terminal, int limit) {
        this.terminal = terminal;
        this.limit = limit;
    }

    void print(Run before, Run after, Diff diff) {
        heading("before", before);
        heading("after ", after);
        terminal.line("");
        terminal.line(
                diff.parts().isEmpty()
                        ? "The manifests are the same."
                        : "The manifests differ in: " + String.join(", ", diff.parts()));
        diff.settings().stream().limit(limit).forEach(edit -> print("  ", edit));
        more("  ", diff.settings().size(), limit);
        diff.suites().forEach(this::print);
        if (before.outcome().isEarly() || after.outcome().isEarly()) {
            terminal.line("");
            terminal.line("Trials that a quick run left out are not compared.");
        }
        if (diff.parts().contains("evaluator")) {
            terminal.line("");
            terminal.line("The evaluators differ, so a flip may be the graders' doing and not the target's.");
        }
        if (cut) {
            terminal.line("");
            terminal.line("--limit 0 lists everything.");
        }
    }

    private void heading(String side, Run run) {
        terminal.line(
                side + "  " + run.manifest().eval() + "   run " + run.id() + "   ",
                run.decision(),
                run.decision().name(),
                (run.outcome().isEarly() ? "   early" : "")
                        + run.regradeOf()
                                .map(source -> "   regrade of " + source)
                                .orElse("")
                        + (run.modelRevisions().isEmpty()
                                ? ""
                                : "   answered by " + String.join(", ", run.modelRevisions())));
        RunTable.wrap(" ".repeat(side.length() + 2), run.details()).forEach(terminal::line);
    }

    private void print(Diff.SuiteDiff suite) {
        terminal.line("");
        if (!suite.compared()) {
            terminal.line(suite.name() + ": not compared, as a run left it out");
            return;
        }
        terminal.line(suite.name() + ": " + Words.number(suite.verdicts().flipped()) + " of "
                + Words.count(suite.verdicts().trials(), "trial") + " in both runs flipped"
                + suite.caseCounts().entrySet().stream()
                        .map(each -> "; " + Words.count(each.getValue(), "case") + " " + Words.of(each.getKey()))
                        .collect(joining()));
        for (Diff.CaseChange change : suite.cases()) {
            terminal.line("  " + Words.of(change.kind()) + " " + change.id());
            change.fields().stream().limit(limit).forEach(edit -> print("    ", edit));
            more("    ", change.fields().size(), limit);
        }
        more(
                "  ",
                suite.caseCounts().values().stream().mapToLong(Long::longValue).sum(),
                suite.cases().size());
        if (suite.verdicts().flipped() > 0
                || suite.graders().values().stream()
                        .anyMatch(each ->
                                each.flipped() > 0 || each.passedBefore() == null || each.passedAfter() == null)) {
            Table table = new Table(
                    "verdicts of", ">passed before", ">passed after", ">to fail", ">to pass", ">to unresolved");
            row(table, "the trial", suite.verdicts());
            suite.graders().entrySet().stream()
                    .limit(limit)
                    .forEach(each -> row(table, each.getKey(), each.getValue()));
            table.lines().forEach(line -> terminal.line("  " + line));
            more("  ", suite.graders().size(), limit);
        }
        for (Diff.Flip flip : suite.flips()) {
            terminal.line("  · " + flip.id() + (flip.trial() == 1 ? "" : ", trial " + flip.trial()) + ": "
                    + Words.of(flip.before()) + " → " + Words.of(flip.after())
                    + (flip.graders().isEmpty() ? "" : " (" + String.join(", ", flip.graders()) + ")"));
        }
        more("  ", suite.verdicts().flipped(), suite.flips().size());
    }

    private static void row(Table table, String name, Diff.Verdicts verdicts) {
        boolean both = verdicts.passedBefore() != null && verdicts.passedAfter() != null;
        table.add(
                name,
                passed(verdicts.passedBefore(), verdicts),
                passed(verdicts.passedAfter(), verdicts),
                both ? Words.number(verdicts.toFail()) : "",
                both ? Words.number(verdicts.toPass()) : "",
                both ? Words.number(verdicts.toUnresolved()) : "");
    }

    private static String passed(@Nullable Long passed, Diff.Verdicts of) {
        return passed == null ? "–" : Words.number(passed) + "/" + Words.number(of.trials());
    }

    private void print(String indent, Diff.Edit edit) {
        String lead = indent + edit.place() + ":";
        if (!edit.lines().isEmpty()) {
            terminal.line(lead);
            edit.lines().stream()
                    .limit(limit)
                    .forEach(line -> terminal.line(indent + "  " + (line.added() ? "+" : "-") + line.number() + "  "
                            + shorten(line.text(), MAX_LINE_LENGTH)));
            more(indent + "  ", edit.lines().size(), limit);
        } else if (edit.before().isMissing() && edit.after().isMissing()) {
            terminal.line(lead + " changed");
        } else if (edit.before().isMissing() || edit.after().isMissing()) {
            terminal.line(lead
                    + (edit.before().isMissing()
                            ? " added " + shown(edit.after())
                            : " removed " + shown(edit.before())));
        } else {
            terminal.line(lead + " " + shown(edit.before()) + " → " + shown(edit.after()));
        }
    }

    private String shown(Value value) {
        return shorten(value.toString(), MAX_VALUE_LENGTH);
    }

    private String shorten(String text, int most) {
        String shown = limit == Integer.MAX_VALUE ? text : Words.shorten(text, most);
        cut |= !shown.equals(text);
        return shown;
    }

    private void more(String indent, long all, int listed) {
        if (all > listed) {
            cut = true;
            terminal.line(indent + "and " + Words.number(all - listed) + " more");
        }
    }
}
