package io.trialgate.adapters.file.cases;

import io.trialgate.domain.Evidence;
import io.trialgate.domain.value.Location;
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

/** Makes evidence from the rows of one pass. Thread-safe. */
final class Responses {
    private final boolean outputIsStated;

    private final @Nullable BoundedPattern toolError;
    private final Location suite;
    private final Problems problems;
    private volatile boolean anyRow;
    private volatile boolean anyPlace;
    private long unanswered;
    private @Nullable Location firstUnanswered;
    private String whyUnanswered = "";

    Responses(Mapping mapping, @Nullable BoundedPattern toolError, Location suite, Problems problems) {
        this.outputIsStated = Stream.of(Field.OUTPUT, Field.MESSAGES)
                .map(mapping.sources()::get)
                .anyMatch(source -> source != null && !source.places().isEmpty());

        this.toolError = toolError;
        this.suite = suite;
        this.problems = problems;
    }

    /** A case and its one trial. */
    CaseSource.Entry entry(MappedRow row) {
        Evidence evidence = evidence(row);
        Value input = row.typed(Field.INPUT);
        return new CaseSource.Entry(
                Cases.of(row, input.isMissing() ? opening(row) : input), row.location(), List.of(evidence));
    }

    /** The transcript's opening messages, which stand for an input that is not given. */
    static Value opening(MappedRow row) {
        return row.read(Field.MESSAGES, Value.MISSING, messages -> {
            try {
                return Transcript.read(Cells.json(messages), null).opening();
            } catch (NoAnswerException e) {
                return Value.MISSING;
            }
        });
    }

    Evidence evidence(MappedRow row) {
        if (!note(row)) {
            return Evidence.NONE;
        }
        Duration latency = row.get(Field.LATENCY_MS).isMissing()
                ? null
                : row.read(Field.LATENCY_MS, Duration.ZERO, Cells::latency);
        try {
            return Evidence.of(new ResponseParts(
                            output(row),
                            row.read(Field.MESSAGES, Value.MISSING, Cells::json),
                            structured(row, Field.RETRIEVED),
                            row.read(Field.USAGE, Value.MISSING, Cells::json),
                            structured(row, Field.DETAILS))
                    .assemble(toolError, latency));
        } catch (NoAnswerException e) {
            noteUnanswered(row.location(), String.valueOf(e.getMessage()));
            return Evidence.NONE;
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException(row.location(), String.valueOf(e.getMessage()));
        }
    }

    /** A batch's row is checked for failure even where the target points into it. */
    private Value output(MappedRow row) {
        Value whole = row.row().value();
        if (!BatchRow.isRow(whole)) {
            return row.typedOrEmpty(Field.OUTPUT);
        }
        BatchRow.requireSuccess(whole);
        return outputIsStated ? row.typedOrEmpty(Field.OUTPUT) : whole;
    }

    private synchronized void noteUnanswered(Location location, String why) {
        unanswered++;
        if (firstUnanswered == null || location.line() < firstUnanswered.line()) {
            firstUnanswered = location;
            whyUnanswered = why;
        }
    }

    /** Returns whether the row holds a response. Details alone are one, unless an output was to be there too. */
    boolean note(MappedRow row) {
        boolean responded = !row.typedOrEmpty(Field.OUTPUT).isAbsent()
                || !row.get(Field.MESSAGES).isMissing()
                || (!outputIsStated && BatchRow.isRow(row.row().value()))
                || (!outputIsStated
                        && !row.has(Field.OUTPUT)
                        && !row.has(Field.MESSAGES)
                        && !row.get(Field.DETAILS).isMissing());
        // A null output is a trial that did not run. Only a file with no place for one is a mistake.
        boolean hasPlace = responded || row.has(Field.OUTPUT) || row.has(Field.MESSAGES);
        if (!anyRow || (hasPlace && !anyPlace)) {
            synchronized (this) {
                anyRow = true;
                anyPlace |= hasPlace;
            }
        }
        return responded;
    }

    synchronized void finish(Columns columns) {
        if (firstUnanswered != null) {
            problems.warn(
                    firstUnanswered,
                    whyUnanswered + "; " + Words.count(unanswered, "row") + " with no answer will count as not_run");
        }
        if (anyRow && !anyPlace && !problems.any()) {
            problems.add(
                    suite,
                    "no row has a recorded output, messages or details; name a column 'output', or give the"
                            + " target 'output: COLUMN'; " + columns.describe());
        } else if (columns.ignores(Field.TRIAL)) {
            problems.warn(suite, "to read rows that share an id as its trials, give the target 'trial: trial'");
        }
    }

    static Value structured(MappedRow row, Field field) {
        return row.row().cells() ? Cells.jsonOrText(row.get(field)) : row.get(field);
    }
}
