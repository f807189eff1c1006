package io.trialgate.testkit.contract;

import static io.trialgate.testkit.contract.Checks.contractTest;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Reporter;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;

/** The duties of a {@link Reporter}. */
public final class ReporterContract {
    private static final String MARKUP = "<i>x</i>&amp;\"y\",|*z*]]></script>";

    /** Reads a report as its consumer would. */
    @FunctionalInterface
    public interface Parser {
        /** Returns the text that a reader would see, and throws if the report is malformed. */
        String textOf(String report) throws Exception;
    }

    private final Reporter reporter;
    private final Trialgate trialgate = Trialgate.builder().build();

    private ReporterContract(Reporter reporter) {
        this.reporter = reporter;
    }

    /** Tests a reporter, which must at least show the id of a case that failed. */
    public static Stream<DynamicNode> of(Reporter reporter, Parser parser) {
        ReporterContract contract = new ReporterContract(reporter);
        return Stream.of(
                contractTest("keeps markup as text", () -> contract.keepsText(parser)),
                contractTest(
                        "writes a run that stopped, and one with a baseline", () -> contract.writesOtherRuns(parser)),
                contractTest("keeps nothing of one report for the next, on any thread", contract::isStateless),
                contractTest("leaves the writer open", contract::leavesOpen),
                contractTest("passes on the writer's IOException", contract::passesOnFailure));
    }

    private void keepsText(Parser parser) throws Exception {
        // The parser gets what it would from a file, where a lone surrogate cannot be.
        String text = parser.textOf(new String(report(trialgate.run(mixed())).getBytes(UTF_8), UTF_8));
        assertTrue(text.contains(MARKUP), "the id " + MARKUP + " is not in the report as text");
    }

    private void writesOtherRuns(Parser parser) throws Exception {
        Run stopped = trialgate.run(eval(task -> {
            throw Failure.fatal(MARKUP);
        }));
        Run compared = trialgate.run(mixed(), new RunOptions().baseline(trialgate.run(eval(task -> "right"))));
        for (Run run : List.of(stopped, compared)) {
            assertFalse(parser.textOf(report(run)).isBlank(), "the report is empty");
        }
    }

    private void isStateless() throws IOException, InterruptedException {
        Run run = trialgate.run(mixed());
        String first = report(run);
        Checks.runConcurrently(thread -> report(run)).forEach(again -> assertEquals(first, again));
    }

    private void leavesOpen() throws IOException {
        AtomicBoolean closed = new AtomicBoolean();
        trialgate.reports().write(trialgate.run(mixed()), reporter, new StringWriter() {
            @Override
            public void close() {
                closed.set(true);
            }
        });
        assertFalse(closed.get(), "it closed the writer");
    }

    private void passesOnFailure() {
        Run run = trialgate.run(mixed());
        Writer full = new Writer() {
            @Override
            public void write(char[] text, int start, int length) throws IOException {
                throw new IOException("no space left");
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
        assertThrows(IOException.class, () -> trialgate.reports().write(run, reporter, full));
    }

    private String report(Run run) throws IOException {
        StringWriter out = new StringWriter();
        trialgate.reports().write(run, reporter, out);
        return out.toString();
    }

    private static Eval mixed() {
        return eval(task -> switch (task.text()) {
            case "right" -> "right";
            case "crash" -> throw Failure.target(MARKUP);
            case "outage" -> throw Failure.environment(MARKUP);
            default -> task.text();
        });
    }

    private static Eval eval(Target.Answerer answerer) {
        Suite suite = Suite.regression("sample")
                .cases(
                        Case.of(MARKUP, MARKUP + Checks.AWKWARD + "\0\033[31m\ud800", "right"),
                        Case.of("right", "right"),
                        Case.of("crash", "right"),
                        Case.of("outage", "right"))
                .trials(2)
                .grader(
                        "same",
                        "1",
                        trial -> trial.expected().equals(trial.actual())
                                ? Grade.pass()
                                : Grade.fail(trial.actual().text()));
        return Eval.builder("contract")
                .target(Target.of(answerer), Identity.of("build", MARKUP))
                .suite(suite)
                .build();
    }
}
