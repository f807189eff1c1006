package io.trialgate.grader.deterministic;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Response;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.grading.GradingInput;
import io.trialgate.support.json.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Grades as a run does, and reads the tests' tables. */
final class Grading {
    private Grading() {}

    static Grade grade(Spec spec, Object expected, Object output) {
        return grade(spec, Case.of("q", expected), Response.of(output));
    }

    static Grade grade(Spec spec, Case testCase, Response response) {
        try {
            return ConfiguredGrader.of(spec).grade(new GradingInput(testCase, response));
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    /** JSON in which single quotes stand for double ones. */
    static Value json(String text) {
        try {
            return Json.parse(text.replace('\'', '"'));
        } catch (Json.MalformedException e) {
            throw new AssertionError(text, e);
        }
    }

    /**
     * Checks rows of {@code outcome | answer key as JSON | output | more options}. The outcome is pass, fail, error, or
     * unreadable for what fails also when negated.
     */
    static void check(Spec spec, String table) {
        List<String> wrong = new ArrayList<>();
        table.lines().forEach(row -> {
            List<String> cells =
                    Arrays.stream(row.split("\\|", -1)).map(String::strip).toList();
            Value.Builder options = spec.value().toBuilder();
            json("{" + (cells.size() > 3 ? cells.get(3) : "") + "}").fields().forEach(options::put);
            Spec full = Spec.of(options.build(), Location.NONE);
            Value key = json(cells.get(1));
            String output = cells.get(2).replace('\'', '"').replace('¶', '\n');
            Grade grade = grade(full, key, output);
            boolean unreadable = grade.verdict() == Grade.Verdict.FAIL
                    && !grade(full.with("negate", true), key, output).passed();
            String outcome = unreadable ? "unreadable" : Words.of(grade.verdict());
            if (!outcome.equals(cells.get(0)) || grade.reason().contains("threw")) {
                wrong.add(row + " gave " + outcome + ": " + grade.reason());
            }
        });
        assertThat(wrong).isEmpty();
    }

    static String refusal(Spec spec) {
        try {
            return "accepted " + ConfiguredGrader.of(spec).name();
        } catch (InvalidInputException e) {
            return e.getMessage();
        }
    }
}
