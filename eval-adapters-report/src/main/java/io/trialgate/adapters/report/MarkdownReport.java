package io.trialgate.adapters.report;

import static io.trialgate.adapters.report.Markdown.code;
import static io.trialgate.adapters.report.Markdown.prose;

import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.Reason;
import io.trialgate.domain.gate.ResultPhrases;
import io.trialgate.domain.results.CaseIds;
import io.trialgate.domain.results.Comparison;
import io.trialgate.domain.results.Figures;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.value.Words;
import io.trialgate.pages.Advice;
import io.trialgate.pages.Breakdown;
import io.trialgate.pages.Passages;
import io.trialgate.pages.RunSummary;
import io.trialgate.pages.TextBudget;
import io.trialgate.ports.RunView;
import io.trialgate.support.page.ConversationView;
import io.trialgate.support.page.Passage;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A summary for a pull request or a CI job, with what matters most at the top. */
final class MarkdownReport {
    private static final int MAX_IDS = 10;
    private static final int MAX_EXAMPLES = 5;
    private static final int MAX_PARTS = 15;
    private static final int MAX_CONVERSATIONS = 3;
    private static final int MAX_CONVERSATION_TEXT = 3000;
    private static final int MAX_MESSAGE_LENGTH = 300;

    private final RunView run;
    private final List<TrialRecord> examples;
    private final List<TrialRecord> tolerated = new ArrayList<>();
    private final List<String> lines = new ArrayList<>();

    private MarkdownReport(RunView run) {
        this.run = run;
        this.examples = run.examples();
    }

    static void write(RunView run, Writer out) throws IOException {
        MarkdownReport report = new MarkdownReport(run);
        report.decision();
        report.suites();
        report.regressions();
        report.failures();
        report.parts();
        report.conversations();
        report.facts();
        report.origin();
        Markdown.write(report.lines, "trialgate show " + run.id(), out);
    }

    private void decision() {
        lines.add("## " + prose(run.manifest().eval() + ":") + " " + RunSummary.line(run));
        RunSummary.caveats(run).forEach(caveat -> block("> **Incomplete.** " + prose(caveat)));
        RunSummary.earlyStop(run).ifPresent(early -> block("> " + prose(early)));
        List<TrialRecord> unshown = new ArrayList<>(examples);
        List<String> reasons = new ArrayList<>();
        for (Reason reason : RunSummary.reasons(run)) {
            reasons.add("- **" + ResultPhrases.mark(reason) + "** " + prose(reason.text()));
            List<TrialRecord> own = unshown.stream()
                    .filter(trial -> RunSummary.names(
                            reason, trial.suite(), trial.label().id()))
                    .toList();
            unshown.removeAll(own);
            own.forEach(trial -> reasons.add("  - " + headline(trial)));
            List<String> others = new ArrayList<>(reason.cases().first());
            own.forEach(trial -> others.remove(trial.label().id()));
            long left = reason.cases().count() - own.size();
            if (left > 0) {
                reasons.add("  - " + (own.isEmpty() ? "Cases: " : "Also: ") + ids(new CaseIds(left, others)));
            }
        }
        block(reasons);
        Advice.next(run).ifPresent(next -> block("Next: " + code(next)));
    }

    private void suites() {
        boolean compared = run.baseline().isPresent();
        block("| Suite | Kind | Cases | Passed | Pass rate (95%) |" + (compared ? " vs baseline |" : ""));
        lines.add("| --- | --- | ---: | ---: | --- |" + (compared ? " --- |" : ""));
        List<String> remarks = new ArrayList<>();
        for (SuiteResult suite : run.outcome().suites()) {
            Figures figures = suite.figures();
            lines.add(Markdown.row(
                            suite.name(),
                            Words.of(suite.kind()),
                            Words.number(figures.cases()),
                            ResultPhrases.passed(run.outcome(), figures),
                            RunSummary.passRate(figures))
                    + (compared ? " " + ResultPhrases.difference(suite.baseline()) + " |" : ""));
            ResultPhrases.remarks(run.outcome(), suite)
                    .forEach(remark -> remarks.add("- " + code(suite.name()) + ": " + prose(remark)));
        }
        run.notes().forEach(note -> remarks.add("- Note: " + prose(note)));
        block(remarks);
    }

    private void regressions() {
        for (SuiteResult suite : run.outcome().suites()) {
            Comparison comparison = suite.baseline();
            if (comparison != null
                    && comparison.regressed().count() > 0
                    && run.outcome().reasons().stream()
                            .noneMatch(reason -> reason.topic() == Reason.Topic.BASELINE
                                    && reason.cases().equals(comparison.regressed()))) {
                block("**Regressed** in " + code(suite.name()) + ": " + ids(comparison.regressed()));
            }
        }
    }

    /** Failures that the gate tolerates are named by no reason, and still worth a look. */
    private void failures() {
        for (SuiteResult suite : run.outcome().suites()) {
            if (suite.failing().count() + suite.unresolved().count() > 0
                    && examples.stream().noneMatch(trial -> trial.suite().equals(suite.name()))) {
                run.trials(
                                suite.name(),
                                (label, trial) -> trial.status() != Status.PASSED
                                        && !run.outcome().isLeftOut(trial.status()))
                        .limit(MAX_EXAMPLES)
                        .forEach(tolerated::add);
            }
        }
        if (!tolerated.isEmpty()) {
            block("### Some trials that did not pass");
            block(tolerated.stream().map(trial -> "- " + headline(trial)).toList());
        }
    }

    private void parts() {
        for (SuiteResult suite : run.outcome().suites()) {
            Breakdown breakdown = Breakdown.of(suite, MAX_PARTS);
            if (!breakdown.parts().isEmpty()) {
                block("### " + code(suite.name()) + " by grader and tag");
                block(List.of("| Part | Passed | Pass rate (95%) |", "| --- | ---: | --- |"));
                breakdown
                        .parts()
                        .forEach(part -> lines.add(Markdown.row(
                                part.kind() + " " + part.name(),
                                ResultPhrases.passed(run.outcome(), part.figures()),
                                RunSummary.passRate(part.figures()))));
                breakdown.omission().ifPresent(this::block);
            }
        }
    }

    /** The first few conversations among the trials that are named above. */
    private void conversations() {
        Stream.concat(examples.stream(), tolerated.stream())
                .filter(trial -> ConversationView.of(trial).isPresent())
                .limit(MAX_CONVERSATIONS)
                .forEach(trial -> {
                    block("### " + code(trial.name()) + ", turn by turn");
                    block(new TextBudget(MAX_CONVERSATION_TEXT, MAX_MESSAGE_LENGTH)
                            .fitConversation(Passages.conversation(trial)).stream()
                                    .map(MarkdownReport::item)
                                    .toList());
                });
    }

    private static String item(Passage passage) {
        String label = passage.style().equals("fail") || passage.style().startsWith("asked")
                ? "**" + passage.label() + "**"
                : prose(passage.label());
        return "- " + label + ": " + code(passage.text().replace('\n', ' '));
    }

    private void facts() {
        block("### For the approver");
        block(run.facts().lines().entrySet().stream()
                .flatMap(fact -> fact.getValue().stream()
                        .map(line -> "- " + Passage.labelOf(fact.getKey()) + ": " + prose(line)))
                .toList());
    }

    private void origin() {
        block("Run " + code(run.id())
                + run.details().label().map(label -> ", label " + code(label)).orElse("")
                + run.details()
                        .branch()
                        .map(branch -> ", branch " + code(branch))
                        .orElse("")
                + run.details()
                        .shortCommit()
                        .map(commit -> ", commit " + code(commit))
                        .orElse("")
                + ", manifest "
                + code(run.manifest().digest().substring(0, 8))
                + run.baseline().map(baseline -> ", baseline " + code(baseline)).orElse("")
                + (run.modelRevisions().isEmpty() ? "" : ", model " + code(String.join(", ", run.modelRevisions()))));
    }

    private static String headline(TrialRecord trial) {
        return code(trial.name()) + ": " + code(trial.cause());
    }

    private static String ids(CaseIds cases) {
        List<String> named =
                cases.first().stream().limit(MAX_IDS).map(Markdown::code).toList();
        return (String.join(", ", named) + " " + RunSummary.rest(cases, named.size())).strip();
    }

    private void block(String line) {
        block(List.of(line));
    }

    private void block(List<String> block) {
        if (!block.isEmpty()) {
            lines.add("");
            lines.addAll(block);
        }
    }
}
