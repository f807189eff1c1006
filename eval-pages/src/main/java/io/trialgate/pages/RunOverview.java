package io.trialgate.pages;

import static java.util.Objects.requireNonNullElse;

import gg.jte.html.HtmlContent;
import io.trialgate.domain.RunDetails;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.Reason;
import io.trialgate.domain.gate.ResultPhrases;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.RunView;
import io.trialgate.support.page.Passage;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A run without its trials: the decision, suites, judges, findings and manifest. Showing it reads no trial. */
public record RunOverview(RunView run, RunCharts charts, Links links) {
    static final int MAX_PARTS = 40;
    static final int MAX_FINDINGS = 100;

    /** The sections, for a page that links to the trials. */
    @SuppressWarnings("NullAway") // A template takes null for no interceptor.
    public HtmlContent sections() {
        return html -> JteoverviewGenerated.render(html, null, this);
    }

    /** The sentence under the decision. */
    String decisionSummary() {
        Outcome outcome = run.outcome();
        String grounds = switch (outcome.decision()) {
            case PASS -> outcome.reasons().size() == 1 ? "The gate's rule is met" : "Every rule of the gate is met";
            case UNGATED -> "This run only reports";
            case FAIL -> "The gate is closed";
            case INCONCLUSIVE -> "What was observed does not settle it";
        };
        return grounds + ResultPhrases.decisionSummary(outcome).replaceFirst("^, (?=\\d)", ": ") + ". "
                + Words.number(RunSummary.passed(outcome)) + " of " + Words.count(RunSummary.trials(outcome), "trial")
                + " passed.";
    }

    /** The trials behind a reason. */
    @Nullable
    String trialsOf(Reason reason) {
        boolean isAboutTrials = reason.measure() != null || reason.cases().count() > 0;
        return isAboutTrials
                ? links.trials(
                        run.id(), "status", statusBehind(reason), "suite", requireNonNullElse(reason.suite(), ""))
                : null;
    }

    private static String statusBehind(Reason reason) {
        if (reason.decision() == Decision.PASS) {
            return "";
        } else if (reason.remedy() == Reason.Remedy.READ_UNRESOLVED) {
            return "unresolved";
        }
        return switch (reason.topic()) {
            case CRITICAL -> "critical";
            case BASELINE -> "regressed";
            case THRESHOLD -> reason.remedy() == Reason.Remedy.READ_FAILURES ? "failing" : "";
            case COMPLETENESS, JUDGE -> "";
        };
    }

    /** A suite's trials with a status, or any if that is empty; of one tag, unless that is empty. */
    @Nullable
    String trialsOf(SuiteResult suite, String tag, String status) {
        return links.trials(run.id(), "status", status, "suite", suite.name(), "tag", tag);
    }

    /** What was measured. Of the target it gives names only, since prompts may quote cases. */
    List<Passage> provenance() {
        List<Passage> facts = new ArrayList<>(List.of(new Passage("Run", run.id(), "data")));
        RunDetails details = run.details();
        details.label().ifPresent(label -> facts.add(new Passage("Label", label, "prose")));
        details.branch().ifPresent(branch -> facts.add(new Passage("Branch", branch, "prose")));
        details.commit().ifPresent(commit -> facts.add(new Passage("Commit", commit, "data")));
        run.baseline().ifPresent(baseline -> facts.add(new Passage("Baseline", baseline, "data")));
        Value target = run.manifest().target();
        for (String key : List.of("type", "model", "identity")) {
            if (!target.get(key).isAbsent()) {
                facts.add(Passage.of("Target " + key, target.get(key)));
            }
        }
        if (!run.modelRevisions().isEmpty()) {
            facts.add(new Passage("Answered by", String.join(", ", run.modelRevisions()), "prose"));
        }
        if (!run.judgeRevisions().isEmpty()) {
            facts.add(new Passage("Judged by", String.join(", ", run.judgeRevisions()), "prose"));
        }
        run.facts()
                .lines()
                .forEach((label, lines) ->
                        facts.add(new Passage(Passage.labelOf(label), String.join("\n", lines), "prose")));
        run.manifest()
                .digests()
                .forEach((part, digest) -> facts.add(new Passage(Passage.labelOf(part), digest, "data")));
        run.context()
                .fields()
                .forEach((key, value) -> facts.add(new Passage(
                        Set.of("ci", "api", "os").contains(key) ? key.toUpperCase(Locale.ROOT) : Passage.labelOf(key),
                        format(value),
                        key.equals("dependencies") ? "note" : "prose")));
        return facts;
    }

    private static String format(Value fact) {
        return fact.isObject()
                ? fact.fields().entrySet().stream()
                        .map(part -> part.getKey() + " " + part.getValue().text())
                        .collect(Collectors.joining(" · "))
                : fact.text();
    }
}
