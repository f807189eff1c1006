package io.trialgate.adapters.file.cases;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.Script;
import io.trialgate.domain.Turn;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Reads the turns and the user's instructions of a file's rows, for one pass. Thread-safe. */
final class ScriptParser {
    private final Problems problems;
    private final AtomicBoolean warned = new AtomicBoolean();

    ScriptParser(Problems problems) {
        this.problems = problems;
    }

    Script read(MappedRow row) {
        if (!row.has(Field.TURNS) && !row.has(Field.USER_INSTRUCTIONS)) {
            return Script.NONE;
        }
        String instructions = row.read(Field.USER_INSTRUCTIONS, "", CellParser::text);
        if (instructions.isEmpty()
                && row.has(Field.USER_INSTRUCTIONS)
                && row.row().spec() != null) {
            throw row.refuse(Field.USER_INSTRUCTIONS, "it is empty; say what the user wants, or remove it");
        }
        try {
            return new Script(turns(row), instructions.isEmpty() ? null : instructions);
        } catch (IllegalArgumentException e) {
            throw row.refuse(Field.TURNS, e.getMessage());
        }
    }

    private List<Turn> turns(MappedRow row) {
        Value given = row.get(Field.TURNS);
        if (given.isMissing()) {
            return List.of();
        }
        Value list = CellParser.json(given);
        if (!row.typed(Field.INPUT).isMissing()) {
            checkArgument(
                    !list.isList() && row.row().spec() == null,
                    "it stands in place of 'input', so make the input the first turn. If this column is no script, give the suite 'map: {turns: []}'");
            if (!warned.getAndSet(true)) {
                problems.warn(
                        new Location(row.location().source(), 0),
                        "the column 'turns' is ignored where a row has an input, as it holds no list of turns");
            }
            return List.of();
        }
        checkArgument(
                !list.items().isEmpty(),
                "expected a list such as [\"Hello\", \"Goodbye\"], found %s",
                Words.quote(given.text()));
        Spec written = row.spec(Field.TURNS);
        List<Turn> turns = new ArrayList<>();
        for (Spec turn :
                (written != null && written.value().isList() ? written : Spec.of(list, row.location())).oneOrMany()) {
            try {
                checkArgument(
                        turn.get("role").value().isMissing(),
                        "a turn is what the user says, and has no 'role'; chat messages that are sent at once go in 'input'");
                turns.add(Turn.from(turn));
            } catch (IllegalArgumentException e) {
                throw new InvalidInputException(turn.location(), "turn " + (turns.size() + 1) + ": " + e.getMessage());
            }
        }
        return turns;
    }
}
