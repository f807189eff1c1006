package io.trialgate.adapters.report;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.Reason;
import io.trialgate.domain.gate.ResultPhrases;
import io.trialgate.domain.results.Figures;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.results.Timing;
import io.trialgate.domain.value.SafeText;
import io.trialgate.domain.value.Words;
import io.trialgate.pages.Advice;
import io.trialgate.pages.Measurements;
import io.trialgate.pages.RunSummary;
import io.trialgate.ports.RunView;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** JUnit XML: a test suite for the gate, then one for each suite, with a test case for each trial that fits. */
final class JunitReport {
    /** GitLab reads a file of under 30 MB. The difference is for the gate and the suites' own elements. */
    private static final long BYTES_FOR_TRIALS = 28_000_000;

    /** The most bytes of markup around a test case, and around its result. */
    private static final int MARKUP = 70;

    private final RunView run;
    private final XMLStreamWriter xml;
    private final JunitBudget budget;

    /** A test case of the gate's suite. */
    private record Check(String name, Decision decision, String message, String detail) {}

    private JunitReport(RunView run, XMLStreamWriter xml, long bytesForTrials) {
        this.run = run;
        this.xml = xml;
        this.budget = budget(bytesForTrials);
    }

    static void write(RunView run, Writer out) throws IOException {
        write(run, out, BYTES_FOR_TRIALS);
    }

    static void write(RunView run, Writer out, long bytesForTrials) throws IOException {
        try {
            new JunitReport(run, XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out), bytesForTrials)
                    .document();
        } catch (XMLStreamException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        }
    }

    private void document() throws XMLStreamException {
        List<Check> checks = checks();
        List<Figures> suites =
                run.outcome().suites().stream().map(SuiteResult::figures).toList();
        xml.writeStartDocument("UTF-8", "1.0");
        open(0, "testsuites", "name", run.manifest().eval());
        totals(checks, suites);
        gate(checks);
        for (SuiteResult suite : run.outcome().suites()) {
            suite(suite);
        }
        close(0);
        xml.writeCharacters("\n");
        xml.flush();
    }

    /** Names hold no figures, so that a CI server can follow a rule from run to run. */
    private List<Check> checks() {
        List<Check> checks = new ArrayList<>();
        String about = Stream.concat(
                        RunSummary.caveats(run).stream(), Advice.next(run).map(next -> "Next: " + next).stream())
                .collect(joining("\n"));
        checks.add(new Check("decision", run.outcome().decision(), RunSummary.line(run), about));
        RunSummary.stopped(run).ifPresent(why -> checks.add(new Check("finished", Decision.INCONCLUSIVE, why, "")));
        if (run.outcome().partial()) {
            checks.add(new Check("every suite", Decision.UNGATED, String.join(" ", RunSummary.caveats(run)), ""));
        }
        RunSummary.earlyStop(run).ifPresent(early -> checks.add(new Check("every case", Decision.UNGATED, early, "")));
        Map<String, Integer> seen = new HashMap<>();
        for (Reason reason : run.outcome().reasons()) {
            String name = (reason.suite() == null ? "" : reason.suite() + ": ") + Words.of(reason.topic());
            int repeat = seen.merge(name, 1, Integer::sum);
            List<String> ids = reason.cases().first();
            String cases = ids.isEmpty()
                    ? ""
                    : ("Cases: " + String.join(", ", ids) + " " + RunSummary.rest(reason.cases(), ids.size())).strip();
            checks.add(new Check(repeat == 1 ? name : name + " " + repeat, reason.decision(), reason.text(), cases));
        }
        return checks;
    }

    private void gate(List<Check> checks) throws XMLStreamException {
        String name = run.manifest().eval() + " gate";
        open(1, "testsuite", "name", name, "id", run.id());
        totals(checks, List.of());
        // Jenkins' schema allows this count on a test suite, and not on the root.
        total("skipped", checks(checks, Decision.UNGATED));
        for (Check check : checks) {
            open(2, "testcase", "classname", name, "name", check.name());
            JunitText text = JunitText.of(check.message(), (check.message() + "\n" + check.detail()).strip());
            switch (check.decision()) {
                case PASS -> open(3, "system-out");
                case FAIL -> open(3, "failure", "type", "fail", "message", text.message());
                case INCONCLUSIVE -> open(3, "error", "type", "inconclusive", "message", text.message());
                case UNGATED -> open(3, "skipped", "message", text.message());
            }
            finishCase(text);
        }
        close(1);
    }

    private void suite(SuiteResult suite) throws XMLStreamException {
        open(1, "testsuite", "name", className(suite.name()));
        totals(List.of(), List.of(suite.figures()));
        long leftOut = run.outcome().trialsLeftOut(suite.figures());
        total("skipped", Long.signum(leftOut));
        Map<Status, Long> unlisted = new EnumMap<>(Status.class);
        for (Iterator<TrialRecord> trials = run.trials(
                                suite.name(), (label, trial) -> !run.outcome().isLeftOut(trial.status()))
                        .iterator();
                trials.hasNext(); ) {
            TrialRecord record = trials.next();
            if (budget.admit(
                    record.status() == Status.PASSED, bareSize(suite.name(), record.label(), record.trial()))) {
                trial(record);
            } else {
                unlisted.merge(record.status(), 1L, Long::sum);
            }
        }
        for (Map.Entry<Status, Long> rest : unlisted.entrySet()) {
            unlisted(suite.name(), rest.getKey(), rest.getValue());
        }
        if (leftOut > 0) {
            leftOut(suite.name(), leftOut);
        }
        close(1);
    }

    private void trial(TrialRecord record) throws XMLStreamException {
        Trial trial = record.trial();
        open(2, "testcase", "classname", className(record.suite()), "name", name(record.label(), trial));
        xml.writeAttribute(
                "time",
                BigDecimal.valueOf(Measurements.millis(Timing.LATENCY, trial).orElse(0L), 3)
                        .toPlainString());
        if (record.status() == Status.PASSED) {
            xml.writeEndElement();
            return;
        }
        JunitText text = JunitText.of(record, budget.share());
        budget.spend(text.size());
        result(record.status(), text);
    }

    /** One test case for all of a suite's trials with this status that the file has no room for. */
    private void unlisted(String suite, Status status, long count) throws XMLStreamException {
        open(2, "testcase", "classname", className(suite), "name", "other trials: " + Words.of(status));
        String message = "This file has no room for " + Words.count(count, "more trial") + " with this status;"
                + " 'trialgate report " + run.id() + " --format csv' lists every trial.";
        result(status, JunitText.of(message, message));
    }

    /** One skipped test case for all of a suite's trials that a quick run left out. */
    private void leftOut(String suite, long trials) throws XMLStreamException {
        open(2, "testcase", "classname", className(suite), "name", "other trials: left out");
        String message = ResultPhrases.trialsLeftOut(trials);
        open(3, "skipped", "message", message);
        finishCase(JunitText.of(message, message));
    }

    private void result(Status status, JunitText text) throws XMLStreamException {
        if (status == Status.PASSED) {
            open(3, "system-out");
        } else {
            open(3, status.isFailure() ? "failure" : "error", "type", Words.of(status), "message", text.message());
        }
        finishCase(text);
    }

    private void finishCase(JunitText text) throws XMLStreamException {
        xml.writeCharacters(text.details());
        xml.writeEndElement();
        close(2);
    }

    private JunitBudget budget(long bytes) {
        LongSummaryStatistics passes = new LongSummaryStatistics();
        LongSummaryStatistics problems = new LongSummaryStatistics();
        for (SuiteResult suite : run.outcome().suites()) {
            run.results(suite.name()).forEach(result -> {
                for (Trial trial : result.trials()) {
                    if (!run.outcome().isLeftOut(trial.status())) {
                        (trial.status() == Status.PASSED ? passes : problems)
                                .accept(bareSize(suite.name(), result.label(), trial));
                    }
                }
            });
        }
        return new JunitBudget(bytes, problems.getCount(), problems.getSum(), passes.getSum());
    }

    /** The most bytes that a trial's test case takes with no text. */
    private long bareSize(String suite, CaseLabel label, Trial trial) {
        return JunitBudget.size(SafeText.line(className(suite) + name(label, trial)))
                + (trial.status() == Status.PASSED ? MARKUP : 2 * MARKUP);
    }

    private static String name(CaseLabel label, Trial trial) {
        return label.id() + (trial.number() == 1 ? "" : ", trial " + trial.number());
    }

    private void totals(List<Check> checks, List<Figures> suites) throws XMLStreamException {
        Outcome outcome = run.outcome();
        long skipped = suites.stream()
                .filter(suite -> outcome.trialsLeftOut(suite) > 0)
                .count();
        total("tests", checks.size() + skipped + trials(suites, status -> !outcome.isLeftOut(status)));
        total("failures", checks(checks, Decision.FAIL) + trials(suites, Status::isFailure));
        total(
                "errors",
                checks(checks, Decision.INCONCLUSIVE)
                        + trials(suites, status -> status.isUnresolved() && !outcome.isLeftOut(status)));
    }

    private void total(String name, long count) throws XMLStreamException {
        xml.writeAttribute(name, Long.toString(count));
    }

    private static long checks(List<Check> checks, Decision decision) {
        return checks.stream().filter(check -> check.decision() == decision).count();
    }

    private static long trials(List<Figures> suites, Predicate<Status> counted) {
        return Stream.of(Status.values())
                .filter(counted)
                .mapToLong(status -> suites.stream()
                        .mapToLong(figures -> figures.count(status))
                        .sum())
                .sum();
    }

    private String className(String suite) {
        return run.manifest().eval() + "." + suite;
    }

    private void open(int depth, String element, String... attributes) throws XMLStreamException {
        indent(depth);
        xml.writeStartElement(element);
        for (int i = 0; i < attributes.length; i += 2) {
            xml.writeAttribute(attributes[i], SafeText.line(attributes[i + 1]));
        }
    }

    private void close(int depth) throws XMLStreamException {
        indent(depth);
        xml.writeEndElement();
    }

    private void indent(int depth) throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
    }
}
