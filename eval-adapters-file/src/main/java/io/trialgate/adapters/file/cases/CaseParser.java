package io.trialgate.adapters.file.cases;

import io.trialgate.domain.Case;
import io.trialgate.domain.CaseSetup;
import io.trialgate.domain.Governance;
import io.trialgate.domain.Script;
import io.trialgate.domain.Task;
import io.trialgate.domain.health.AcceptedFindings;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes a case from a row. A mistake is an {@link InvalidInputException}. */
final class CaseParser {

    private static final int MAX_ID_LENGTH = 10_000;

    /** Fillers, signs alone, and "no" as other languages and spreadsheets write it. */
    private static final Pattern NO_REASON =
            Pattern.compile("(?iu)#?n/?a|nan|null|none|active|live|in use|not (?:retired|yet)|[^\\p{L}\\p{N}✓✔☑✅]++"
                    + "|falsch|faux|falso|onwaar|falskt?|fałsz|ложь|nein|non|nee|nej|nie|não|нет|いいえ|なし|否|无|無|아니[오요]");

    private CaseParser() {}

    /** Makes a case for a live target, which must have an input, attachments or a script. */
    static Case live(MappedRow row, Script script) {
        Value input = row.typed(Field.INPUT);
        if (input.isMissing()
                && script.isEmpty()
                && row.task(input).attachments().isEmpty()) {
            throw new InvalidInputException(
                    row.location(),
                    row.has(Field.INPUT)
                            ? "this case's input is empty"
                            : "this case has no input; name a column 'input', or give the suite 'map: {input: COLUMN}'"
                                    + ColumnMapper.unread(row.layout().ignored));
        }
        try {
            return of(row, input, script);
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException(row.location(), String.valueOf(e.getMessage()));
        }
    }

    static Case of(MappedRow row, Value input) {
        return of(row, input, Script.NONE);
    }

    private static Case of(MappedRow row, Value input, Script script) {
        return new Case(
                id(row, input, script),
                row.task(input),
                row.typed(Field.EXPECTED),
                row.get(Field.CONTEXT),
                row.row().cells()
                        ? row.read(Field.METADATA, Value.MISSING, CaseParser::metadata)
                        : row.get(Field.METADATA),
                row.read(Field.TAGS, List.of(), CellParser::tags),
                row.read(Field.CRITICAL, false, CellParser::flag),
                row.has(Field.GRADERS) ? graders(row) : List.of(),
                row.typed(Field.REFERENCE),
                row.has(Field.BAD) ? bad(row) : List.of(),
                row.layout().hasGovernance ? governance(row) : Governance.NONE,
                row.layout().hasSetup ? setup(row) : CaseSetup.NONE,
                script,
                optionalText(row, Field.CLUSTER));
    }

    private static CaseSetup setup(MappedRow row) {
        Value.Builder keys = Value.object();
        for (Field field : Field.SETUP) {
            Value given = row.get(field);
            if (!given.isMissing() && !(given.isText() && given.text().isBlank())) {
                // A malformed list must be refused, not read as one odd name.
                boolean isJson = given.isText() && given.text().stripLeading().matches("(?s)[\\[{].*");
                keys.put(field.key, isJson ? row.read(field, given, CellParser::json) : given);
            }
        }
        keys.put(Field.TOOLS.key, row.read(Field.TOOLS, Value.MISSING, CellParser::json));
        try {
            return CaseSetup.from(keys.build());
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException(row.location(), String.valueOf(e.getMessage()));
        }
    }

    static Case withId(Case other, String id) {
        return new Case(
                id,
                other.task(),
                other.expected(),
                other.context(),
                other.metadata(),
                other.tags(),
                other.critical(),
                other.graders(),
                other.reference(),
                other.bad(),
                other.governance(),
                other.setup(),
                other.script(),
                other.cluster());
    }

    /** Returns the given id, or else a derived one. A conversation's comes from all that its user is to say. */
    static String id(MappedRow row, Value input, Script script) {
        return script.isEmpty() || !givenId(row).isEmpty()
                ? id(row, input)
                : Case.idFor(script.question(row.task(input)));
    }

    /** Returns the id in the row's id column, or an empty string. */
    static String givenId(MappedRow row) {
        return CellParser.name(row.typed(Field.ID));
    }

    /** Returns the given id, or else one derived from the input and any attachments, or else from the case's other fields. A derived id hashes the unparsed text, so that it does not depend on how cells are parsed. */
    static String id(MappedRow row, Value input) {
        String given = givenId(row);
        if (given.length() > MAX_ID_LENGTH) {
            throw row.refuse(Field.ID, "it is longer than the limit of " + Words.count(MAX_ID_LENGTH, "character"));
        } else if (!given.isEmpty()) {
            return given;
        }
        Task task = row.task(input);
        if (!task.attachments().isEmpty()) {
            return Case.idFor(Script.NONE.question(task));
        } else if (!input.isMissing()) {
            Value written = row.unparsed(Field.INPUT);
            return Case.idFor(written.isMissing() ? input : written);
        }
        Value.Builder content = Value.object();
        for (Field field : List.of(Field.EXPECTED, Field.CONTEXT, Field.REFERENCE, Field.METADATA)) {
            content.put(field.key, row.unparsed(field));
        }
        if (content.size() == 0) {
            throw new InvalidInputException(
                    row.location(),
                    "this row has no id and no input; name a column so, or say which" + " they are in the suite's 'map'"
                            + ColumnMapper.unread(row.layout().ignored));
        }
        return Case.idFor(content.build());
    }

    private static Value metadata(Value cell) {
        return cell.text().stripLeading().startsWith("{") ? CellParser.json(cell) : CellParser.jsonOrText(cell);
    }

    private static List<Spec> graders(MappedRow row) {
        Spec written = row.spec(Field.GRADERS);
        return written != null && (written.value().isList() || written.value().isObject())
                ? written.oneOrMany()
                : row.read(
                        Field.GRADERS,
                        List.of(),
                        value -> Spec.of(CellParser.json(value), row.location()).oneOrMany());
    }

    private static List<Value> bad(MappedRow row) {
        Value bad = row.typed(Field.BAD);
        return bad.isList() ? bad.items() : bad.oneOrMany();
    }

    private static Governance governance(MappedRow row) {
        Governance governance = new Governance(
                optionalText(row, Field.SCENARIO),
                optionalText(row, Field.ORIGIN),
                optionalText(row, Field.OWNER),
                optionalText(row, Field.SENSITIVITY),
                optionalText(row, Field.ADDED_REASON),
                optionalText(row, Field.REVIEW_DATE) == null
                        ? null
                        : row.read(Field.REVIEW_DATE, LocalDate.MIN, Dates::parse),
                retired(row),
                row.read(
                        Field.ACCEPTED_FINDINGS,
                        AcceptedFindings.NONE,
                        value -> AcceptedFindings.from(CellParser.json(value))));
        return governance.isEmpty() ? Governance.NONE : governance;
    }

    private static @Nullable String retired(MappedRow row) {
        Value value = row.get(Field.RETIRED);
        if (value.isMissing() || CellParser.isNo(value)) {
            return null;
        }
        String reason = row.read(Field.RETIRED, "", CellParser::text);
        // A filler such as "n/a" must not count as a reason, which would drop the case from every run.
        if (NO_REASON.matcher(reason).matches()) {
            throw row.refuse(
                    Field.RETIRED,
                    Words.quote(reason) + " is ambiguous; give a reason, or leave it empty if the case is to run");
        }
        return reason;
    }

    private static @Nullable String optionalText(MappedRow row, Field field) {
        if (!row.has(field)) {
            return null;
        }
        String text = row.typed(field).text().strip();
        return text.isEmpty() ? null : text;
    }
}
