package io.trialgate.domain;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What the user says in a case that is a conversation: first the scripted turns, then whatever a simulated user makes of its
 * instructions.
 *
 * @param turns empty if the case has an input in their place, or the simulated user speaks first
 * @param userInstructions null if no simulated user speaks
 */
public record Script(List<Turn> turns, @Nullable String userInstructions) {
    /** Of a case that ends with the reply to its input. */
    public static final Script NONE = new Script(List.of(), null);

    public static final int MAX_TURNS = 1000;

    /** A grader of one turn, whose place is counted from 0. */
    public record TurnGrader(int turn, String name, Spec spec) {}

    public Script {
        turns = List.copyOf(turns);
        // Stripped as a case file strips them, so that a case has one id and one digest wherever it is written.
        userInstructions = userInstructions == null ? null : userInstructions.strip();
        checkArgument(turns.size() <= MAX_TURNS, "there are more than the limit of 1,000 turns");
        checkArgument(userInstructions == null || !userInstructions.isBlank(), "the user's instructions are empty");
        for (int i = 0; i < turns.size(); i++) {
            // The suite's graders check the key of the conversation's last turn.
            boolean last = i == turns.size() - 1 && userInstructions == null;
            if (!last
                    && !turns.get(i).expected().isMissing()
                    && turns.get(i).graders().isEmpty()) {
                throw new IllegalArgumentException(
                        "turn " + (i + 1)
                                + " has 'expected' and no 'graders', so nothing would check it; the suite's graders grade only the last reply");
            }
        }
    }

    public boolean isEmpty() {
        return turns.isEmpty() && userInstructions == null;
    }

    /** What {@link Case#question} is for a case with this script and task. */
    public Value question(Task task) {
        Value input = task.input();
        return isEmpty() && task.attachments().isEmpty()
                ? input
                : Value.object()
                        .put("attachments", task.attachmentsValue())
                        .put("input", turns.isEmpty() && !input.isAbsent() ? input : Value.MISSING)
                        .put("turns", turns.isEmpty() ? Value.MISSING : Value.list(Lists.transform(turns, Turn::input)))
                        .put("user_instructions", userInstructions)
                        .build();
    }

    /** The graders of all turns. One with no name of its own is named like {@code turn-2-contains}. */
    public List<TurnGrader> graders() {
        List<TurnGrader> all = new ArrayList<>();
        for (int turn = 0; turn < turns.size(); turn++) {
            Map<String, Integer> seen = new HashMap<>();
            for (Spec written : turns.get(turn).graders()) {
                Spec spec = written.asBlock();
                if (spec.get("name").value().isAbsent()) {
                    String type = spec.get("type").text();
                    int number = seen.merge(type, 1, Integer::sum);
                    spec = spec.with("name", "turn-" + (turn + 1) + "-" + type + (number > 1 ? "-" + number : ""));
                }
                all.add(new TurnGrader(turn, spec.get("name").text(), spec));
            }
        }
        return all;
    }

    /** The place of the turn that the grader of this name grades; empty if it is no turn's grader. */
    public OptionalInt turnOf(String grader) {
        Integer place = turnsByGrader().get(grader);
        return place == null ? OptionalInt.empty() : OptionalInt.of(place);
    }

    /** The place of the turn that each of the turns' graders grades, by the grader's name. */
    public Map<String, Integer> turnsByGrader() {
        Map<String, Integer> places = new HashMap<>();
        graders().forEach(each -> places.putIfAbsent(each.name, each.turn));
        return places;
    }

    /** Reads {@code turns} and {@code user_instructions}, as {@link #toValue} wrote them. */
    public static Script from(Value keys) {
        Value instructions = keys.get("user_instructions");
        return keys.isMissing()
                ? NONE
                : new Script(
                        Spec.of(keys.get("turns"), Location.NONE).oneOrMany().stream()
                                .map(Turn::from)
                                .toList(),
                        instructions.isMissing() ? null : instructions.text());
    }

    /** Its keys as a case file has them; missing if it is empty. */
    public Value toValue() {
        return isEmpty()
                ? Value.MISSING
                : Value.object()
                        .put(
                                "turns",
                                turns.isEmpty() ? Value.MISSING : Value.list(Lists.transform(turns, Turn::toValue)))
                        .put("user_instructions", userInstructions)
                        .build();
    }

    /** A copy whose inputs, answer keys and instructions have gone through {@code change}. */
    Script mapValues(UnaryOperator<Value> change) {
        return new Script(
                turns.stream()
                        .map(turn ->
                                new Turn(change.apply(turn.input()), change.apply(turn.expected()), turn.graders()))
                        .toList(),
                userInstructions == null
                        ? null
                        : change.apply(Value.of(userInstructions)).text());
    }
}
