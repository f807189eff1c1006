package io.trialgate.adapters.file.cases;

import com.google.common.base.CharMatcher;
import io.trialgate.domain.Case;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Response;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Texts;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import io.trialgate.support.text.BoundedPattern;
import io.trialgate.support.transcript.BatchRow;
import io.trialgate.support.transcript.NoAnswerException;
import io.trialgate.support.transcript.ResponseParts;
import io.trialgate.support.transcript.Transcript;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads recorded responses from the rows of one file. Thread-safe. */
final class ResponseParser {
    private final boolean outputIsStated;

    private final @Nullable BoundedPattern toolError;
    private final Location suite;
    private final Problems problems;
    private volatile boolean anyRow;
    private volatile boolean anyResponseColumn;
    private long unanswered;
    private @Nullable Location firstUnanswered;
    private String whyUnanswered = "";

    ResponseParser(FieldMapping mapping, @Nullable BoundedPattern toolError, Location suite, Problems problems) {
        this.outputIsStated = Stream.of(Field.OUTPUT, Field.MESSAGES)
                .map(mapping.sources()::get)
                .anyMatch(source -> source != null && !source.places().isEmpty());

        this.toolError = toolError;
        this.suite = suite;
        this.problems = problems;
    }

    /** Reads a row as a case with one trial. */
    CaseSource.Entry entry(MappedRow row) {
        Evidence evidence = evidence(row);
        Value input = row.typed(Field.INPUT);
        return new CaseSource.Entry(
                CaseParser.of(row, input.isMissing() ? opening(row) : input), row.location(), List.of(evidence));
    }

    /** The transcript's opening messages, which stand for an input that is not given. */
    static Value opening(MappedRow row) {
        return row.read(Field.MESSAGES, Value.MISSING, messages -> {
            try {
                return Transcript.read(CellParser.json(messages), null).opening();
            } catch (NoAnswerException e) {
                return Value.MISSING;
            }
        });
    }

    Evidence evidence(MappedRow row) {
        Value output = row.typedOrEmpty(Field.OUTPUT);
        if (!checkForResponse(row, output)) {
            return Evidence.NONE;
        }
        Duration latency = time(row, Field.LATENCY_MS);
        Duration firstToken = time(row, Field.TTFT_MS);
        ResponseParts parts = null;
        try {
            parts = new ResponseParts(
                    replyOrOutput(row, output),
                    row.read(Field.MESSAGES, Value.MISSING, CellParser::json),
                    structured(row, Field.RETRIEVED),
                    row.read(Field.USAGE, Value.MISSING, CellParser::json),
                    structured(row, Field.DETAILS));
            Response response = parts.assemble(toolError, latency);
            return Evidence.of(firstToken == null ? response : response.withFirstToken(firstToken));
        } catch (NoAnswerException e) {
            noteUnanswered(row.location(), String.valueOf(e.getMessage()));
            return parts == null
                    ? Evidence.NONE
                    : new Evidence(
                            null, List.of(), null, null, parts.readableCalls(), List.of(), List.of(), List.of(), false);
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException(row.location(), String.valueOf(e.getMessage()));
        }
    }

    /** For a row of a joined file. Its input may be a whole prompt, but one that lacks the case's text was recorded for another question. */
    Evidence evidenceFor(Case testCase, MappedRow row) {
        Value asked = testCase.task().input();
        Value recorded = row.typed(Field.INPUT);
        if (asked.isText()
                && recorded.isText()
                && !recorded.text().isBlank()
                && !comparable(recorded).contains(comparable(asked))) {
            noteUnanswered(
                    row.location(),
                    "this output was recorded for another input than the case " + Words.quote(testCase.id())
                            + " has now");
            return Evidence.NONE;
        }
        return evidence(row);
    }

    private static String comparable(Value text) {
        return CharMatcher.whitespace().removeFrom(Texts.comparable(text.text(), true));
    }

    private static @Nullable Duration time(MappedRow row, Field field) {
        return row.get(field).isMissing()
                ? null
                : row.read(field, Duration.ZERO, cell -> CellParser.millis(cell, field));
    }

    /** A row of a provider's batch results is checked for failure even if the target maps its output explicitly. */
    private Value replyOrOutput(MappedRow row, Value output) {
        Value whole = row.row().value();
        if (!BatchRow.isRow(whole)) {
            return output;
        }
        BatchRow.requireSuccess(whole);
        return outputIsStated ? output : whole;
    }

    private synchronized void noteUnanswered(Location location, String why) {
        unanswered++;
        if (firstUnanswered == null || location.line() < firstUnanswered.line()) {
            firstUnanswered = location;
            whyUnanswered = why;
        }
    }

    /** True if the row holds a response; details alone count unless an output is expected. Notes what {@link #finish} needs. */
    boolean checkForResponse(MappedRow row, Value output) {
        boolean responded = !output.isAbsent()
                || !row.get(Field.MESSAGES).isMissing()
                || (!outputIsStated && BatchRow.isRow(row.row().value()))
                || (!outputIsStated
                        && !row.has(Field.OUTPUT)
                        && !row.has(Field.MESSAGES)
                        && !row.get(Field.DETAILS).isMissing());
        // A null output is a trial that did not run. Only a file with no response column is a mistake.
        boolean hasResponseColumn = responded || row.has(Field.OUTPUT) || row.has(Field.MESSAGES);
        if (!anyRow) {
            anyRow = true;
        }
        if (hasResponseColumn && !anyResponseColumn) {
            anyResponseColumn = true;
        }
        return responded;
    }

    synchronized void finish(ColumnMapper columns) {
        if (firstUnanswered != null) {
            problems.warn(
                    firstUnanswered,
                    whyUnanswered + "; " + Words.count(unanswered, "row") + " with no answer will count as not_run");
        }
        if (anyRow && !anyResponseColumn && !problems.any()) {
            problems.add(
                    suite,
                    "no row has a recorded output, messages or details; name a column 'output', or give the"
                            + " target 'output: COLUMN'; " + columns.describe());
        } else if (columns.ignores(Field.TRIAL)) {
            problems.warn(suite, "to read rows that share an id as its trials, give the target 'trial: trial'");
        }
    }

    static Value structured(MappedRow row, Field field) {
        return row.row().cells() ? CellParser.jsonOrText(row.get(field)) : row.get(field);
    }
}
