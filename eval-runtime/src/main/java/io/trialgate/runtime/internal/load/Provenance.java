package io.trialgate.runtime.internal.load;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Options;
import io.trialgate.support.json.Json;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;

/** Reads where a suite's cases came from: the keys of its {@code provenance_file}, and over them those of {@code provenance}. */
final class Provenance {
    private static final String FILE = "provenance_file";
    private static final List<String> FREE =
            List.of("source", "created", "permitted_use", "sampling", "exclusions", "redaction", "labelling", "access");

    private Provenance() {}

    /** Missing if the suite says nothing. */
    static Value read(Options suite) {
        Optional<Value> written = suite.block("provenance", Provenance::block);
        Optional<Value> filed = suite.fileText(FILE).flatMap(text -> fromFile(suite, text));
        Value.Builder merged = filed.orElse(Value.MISSING).toBuilder();
        written.ifPresent(keys -> keys.fields().forEach(merged::put));
        return written.isEmpty() && filed.isEmpty() ? Value.MISSING : merged.build();
    }

    private static Optional<Value> fromFile(Options suite, String text) {
        String file = suite.spec(FILE).text();
        try {
            return suite.loading().read(Spec.of(Json.parse(text), new Location(file, 0)), Provenance::block);
        } catch (Json.MalformedException e) {
            suite.problem(FILE, new Location(file, e.line()) + " is not JSON: " + e.getMessage());
            return Optional.empty();
        }
    }

    private static Value block(Options options) {
        FREE.forEach(options::value);
        options.optionalText("sensitivity");
        options.flag("synthetic", false);
        options.parsed("retain_until", Provenance::date);
        return options.description();
    }

    private static LocalDate date(String text) {
        try {
            return LocalDate.parse(text);
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException("expected a date such as 2030-12-31, found " + Words.quote(text), e);
        }
    }
}
