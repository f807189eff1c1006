package io.trialgate.cli;

import io.trialgate.domain.value.Words;
import io.trialgate.ports.Problem;
import io.trialgate.runtime.ImportedEval;
import java.util.List;

/** Says what an import wrote, what it left behind, and what to type next. */
final class ImportedEvalPrinter {
    private ImportedEvalPrinter() {}

    static void print(ImportedEval eval, Terminal terminal, Subcommand command) {
        int others = eval.files().size() - 1;
        terminal.line("Wrote " + eval.file() + (others == 0 ? "" : " and " + Words.count(others, "other file")) + ": "
                + Words.count(eval.cases(), "case")
                + (eval.variants() > 1 ? ", " + Words.count(eval.variants(), "variant") : ""));
        if (eval.ungraded() > 0) {
            terminal.line(Words.count(eval.ungraded(), "case")
                    + " had no assertion: `try` shows the outputs, and a run leaves them to a reviewer.");
        }
        list("Notes:", eval.notes(), terminal);
        list("Left behind:", eval.leftBehind(), terminal);
        terminal.line("");
        terminal.line(
                eval.isWhole()
                        ? "Nothing was left behind."
                        : "Not whole. A case that lost something has a todo grader, and cannot pass until you replace that.");
        String next =
                eval.ungraded() == eval.cases() || !eval.isWhole() ? "try" : eval.variants() > 1 ? "compare" : "run";
        terminal.line("Next: " + command.command(next, eval.file().toString()));
    }

    private static void list(String heading, List<Problem> problems, Terminal terminal) {
        if (!problems.isEmpty()) {
            terminal.line("");
            terminal.line(heading);
            problems.forEach(problem -> terminal.line("  " + problem));
        }
    }
}
