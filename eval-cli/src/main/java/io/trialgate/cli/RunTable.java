package io.trialgate.cli;

import io.trialgate.domain.RunDetails;
import io.trialgate.domain.Status;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.value.SafeText;
import io.trialgate.domain.value.Words;
import java.util.ArrayList;
import java.util.List;

/** Runs with their labels, models, branches and commits: in columns if those fit, and otherwise under each run. */
final class RunTable {
    private static final int WIDTH = 100;
    private static final int MAX_EVAL_LENGTH = 24;

    private final Table wide =
            new Table("run", "eval", "decision", ">passed", "label", "model", "branch", "commit", "");
    private final Table narrow = new Table("run", "eval", "decision", ">passed", "");
    private final List<List<String>> underEach = new ArrayList<>();

    /** {@code eval} and {@code remark} may be empty. */
    void add(String id, String eval, Outcome outcome, RunDetails details, String remark) {
        String decision = Words.of(outcome.decision());
        String passed = Words.number(passed(outcome)) + "/" + Words.number(trials(outcome));
        wide.add(
                id,
                eval,
                decision,
                passed,
                details.name().orElse(""),
                details.model().orElse(""),
                details.branch().orElse("") + (details.pullRequest() ? " (pull request)" : ""),
                details.shortCommit().orElse(""),
                remark);
        narrow.add(id, Words.shorten(eval, MAX_EVAL_LENGTH), decision, passed, remark);
        underEach.add(wrap("    ", details));
    }

    void addDamaged(String id) {
        wide.add(id, "", "", "", "", "", "", "", "damaged");
        narrow.add(id, "", "", "", "damaged");
        underEach.add(List.of());
    }

    List<String> lines() {
        List<String> columns = wide.lines();
        if (columns.stream().allMatch(line -> Table.width(line) <= WIDTH)) {
            return columns;
        }
        List<String> rows = narrow.lines();
        List<String> lines = new ArrayList<>(rows.subList(0, 1));
        for (int i = 0; i < underEach.size(); i++) {
            lines.add(rows.get(i + 1));
            lines.addAll(underEach.get(i));
        }
        return lines;
    }

    /** A run's details on as few indented lines as fit. One that needs more than a line is cut. */
    static List<String> wrap(String indent, RunDetails details) {
        List<String> lines = new ArrayList<>();
        for (String phrase : details.phrases()) {
            String safe = SafeText.line(phrase);
            String fitted = safe;
            for (int most = WIDTH; Table.width(indent + fitted) > WIDTH; most--) {
                fitted = Words.shorten(safe, most);
            }
            int last = lines.size() - 1;
            if (last >= 0 && Table.width(lines.get(last) + "   " + fitted) <= WIDTH) {
                lines.set(last, lines.get(last) + "   " + fitted);
            } else {
                lines.add(indent + fitted);
            }
        }
        return lines;
    }

    static long passed(Outcome outcome) {
        return outcome.suites().stream()
                .map(SuiteResult::figures)
                .mapToLong(figures -> figures.count(Status.PASSED))
                .sum();
    }

    static long trials(Outcome outcome) {
        return outcome.suites().stream()
                .mapToLong(suite -> outcome.trialsTaken(suite.figures()))
                .sum();
    }
}
