package io.trialgate.adapters.report;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Reason;
import io.trialgate.domain.results.Figures;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.value.Harmless;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.RunView;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** JUnit XML: a test suite for the gate, then one for each suite, with a test case for each trial. */
final class JunitReport {
    private static final int LONGEST_MESSAGE = 1000;
    private static final int LONGEST_FIELD = 4000;

    private final RunView run;
    private final XMLStreamWriter xml;

    /** A test case of the gate's suite. */
    private record Check(String name, Decision decision, String message, String detail) {}

    private JunitReport(RunView run, XMLStreamWriter xml) {
        this.run = run;
        this.xml = xml;
    }

    static void write(RunView run, Writer out) throws IOException {
        try {
            new JunitReport(run, XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out)).document();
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
            open(1, "testsuite", "name", className(suite.name()));
            totals(List.of(), List.of(suite.figures()));
            for (Iterator<TrialRecord> trials =
                            run.trials(suite.name(), (label, trial) -> true).iterator();
                    trials.hasNext(); ) {
                trial(trials.next());
            }
            close(1);
        }
        close(0);
        xml.writeCharacters("\n");
        xml.flush();
    }

    /** Names hold no figures, so that a CI server can follow a rule from run to run. */
    private List<Check> checks() {
        List<Check> checks = new ArrayList<>();
        String about = Stream.concat(
                        Verdict.caveats(run).stream(), Verdict.next(run).map(next -> "Next: " + next).stream())
                .collect(joining("\n"));
        checks.add(new Check("decision", run.outcome().decision(), Verdict.line(run), about));
        Verdict.stopped(run).ifPresent(why -> checks.add(new Check("finished", Decision.INCONCLUSIVE, why, "")));
        if (run.outcome().partial()) {
            checks.add(new Check("every suite", Decision.UNGATED, String.join(" ", Verdict.caveats(run)), ""));
        }
        Map<String, Integer> seen = new HashMap<>();
        for (Reason reason : run.outcome().reasons()) {
            String name = (reason.suite() == null ? "" : reason.suite() + ": ") + Words.of(reason.topic());
            int repeat = seen.merge(name, 1, Integer::sum);
            List<String> ids = reason.cases().first();
            String cases = ids.isEmpty()
                    ? ""
                    : ("Cases: " + String.join(", ", ids) + " " + Verdict.rest(reason.cases(), ids.size())).strip();
            checks.add(new Check(repeat == 1 ? name : name + " " + repeat, reason.decision(), reason.text(), cases));
        }
        return checks;
    }

    private void gate(List<Check> checks) throws XMLStreamException {
        String name = run.manifest().eval() + " gate";
        open(1, "testsuite", "name", name, "id", run.id());
        totals(checks, List.of());
        for (Check check : checks) {
            open(2, "testcase", "classname", name, "name", check.name());
            switch (check.decision()) {
                case PASS -> open(3, "system-out");
                case FAIL -> open(3, "failure", "type", "fail", "message", check.message());
                case INCONCLUSIVE -> open(3, "error", "type", "inconclusive", "message", check.message());
                case UNGATED -> open(3, "skipped", "message", check.message());
            }
            finishCase((check.message() + "\n" + check.detail()).strip());
        }
        close(1);
    }

    private void trial(TrialRecord record) throws XMLStreamException {
        Trial trial = record.trial();
        open(
                2,
                "testcase",
                "classname",
                className(record.suite()),
                "name",
                record.label().id() + (trial.number() == 1 ? "" : ", trial " + trial.number()));
        xml.writeAttribute(
                "time", BigDecimal.valueOf(Efforts.latency(trial).orElse(0L), 3).toPlainString());
        if (record.status() == Status.PASSED) {
            xml.writeEndElement();
            return;
        }
        open(
                3,
                record.status().isFailure() ? "failure" : "error",
                "type",
                Words.of(record.status()),
                "message",
                Words.shorten(record.cause(), LONGEST_MESSAGE));
        // The bar keeps a line of a model's from passing for one of ours.
        finishCase(Stream.concat(Passages.findings(record).stream(), Passages.exchange(record).stream())
                .map(passage -> passage.label() + ": "
                        + Words.shorten(passage.text(), LONGEST_FIELD).replace("\n", "\n│ "))
                .collect(joining("\n")));
    }

    private void finishCase(String text) throws XMLStreamException {
        // Some CI servers read this mark as the name of a file to publish.
        xml.writeCharacters(Harmless.lines(text).replace("[[ATTACHMENT|", "[[ ATTACHMENT|"));
        xml.writeEndElement();
        close(2);
    }

    private void totals(List<Check> checks, List<Figures> suites) throws XMLStreamException {
        total("tests", checks.size() + trials(suites, status -> true));
        total("failures", checks(checks, Decision.FAIL) + trials(suites, Status::isFailure));
        total("errors", checks(checks, Decision.INCONCLUSIVE) + trials(suites, Status::isUnresolved));
        total("skipped", checks(checks, Decision.UNGATED));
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
            xml.writeAttribute(attributes[i], Harmless.line(attributes[i + 1]));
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
