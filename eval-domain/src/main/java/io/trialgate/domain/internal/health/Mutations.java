package io.trialgate.domain.internal.health;

import com.google.common.collect.Lists;
import io.trialgate.domain.internal.health.Mutant.Kind;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Damages references. The same reference always gives the same mutants, and at most {@value #MAX_COUNT} of a kind. */
public final class Mutations {
    static final int MAX_COUNT = 8;

    private static final int MAX_NUMBERS = 3;
    private static final Pattern NUMBER = Pattern.compile("\\p{Nd}++(?:[.,]\\p{Nd}++){0,8}");
    private static final Pattern DENIAL = Pattern.compile("(?i) (?:not|never)\\b");
    private static final Pattern VERB = Pattern.compile("(?i)\\b(?:is|are|was|were|will|can|should|must)(?= )");
    private static final Map<String, String> OPPOSITES =
            Map.of("yes", "no", "no", "yes", "true", "false", "false", "true");

    private Mutations() {}

    /** Changes each of a text's last numbers wherever it stands, and negates the text. */
    public static List<Mutant> ofText(Control reference, Value key) {
        String text = reference.output().text();
        List<Mutant> mutants = new ArrayList<>();
        if (text.isBlank()) {
            return mutants;
        }
        String answer = plain(key.text().strip());
        List<String> numbers = NUMBER.matcher(text)
                .results()
                .map(found -> plain(found.group()))
                .toList();
        Stream.concat(numbers.stream().filter(answer::equals), Lists.reverse(numbers).stream())
                .distinct()
                .limit(MAX_NUMBERS)
                .forEach(number -> mutants.add(new Mutant(
                        Kind.CHANGED_NUMBER,
                        Words.shorten(number, 30) + " changed to " + Words.shorten(shifted(number), 30),
                        reference.withOutput(
                                Value.of(NUMBER.matcher(text).replaceAll(found -> shifted(found, number)))),
                        number.equals(answer) && isOnlyFormOf(number, numbers))));
        String negated = negated(text);
        mutants.add(new Mutant(
                Kind.NEGATION, "negated to " + Words.quote(negated), reference.withOutput(Value.of(negated)), false));
        return mutants;
    }

    /** Drops and alters the fields of an output that is {@code json}; {@code written} gives it the reference's form. */
    public static List<Mutant> ofJson(Control reference, Value json, UnaryOperator<Value> written) {
        List<Mutant> mutants = new ArrayList<>();
        for (Pointer leaf : leaves(json)) {
            Value other = altered(leaf.find(json));
            mutants.add(new Mutant(
                    Kind.DROPPED_FIELD,
                    leaf + " dropped",
                    reference.withOutput(written.apply(replaced(json, leaf.steps(), Value.MISSING))),
                    false));
            mutants.add(new Mutant(
                    Kind.ALTERED_FIELD,
                    leaf + " changed to " + Words.shorten(other.toString(), 40),
                    reference.withOutput(written.apply(replaced(json, leaf.steps(), other))),
                    false));
        }
        return mutants;
    }

    /** Drops, repeats and alters each call that {@code writes}. Dropping one that is {@code needed} is wrong. */
    public static List<Mutant> ofWrites(Control reference, IntPredicate writes, IntPredicate needed) {
        List<Control.Call> calls = reference.steps();
        List<Mutant> mutants = new ArrayList<>();
        IntStream.range(0, calls.size()).filter(writes).limit(MAX_COUNT).forEach(place -> {
            Control.Call call = calls.get(place);
            String name = "call " + (place + 1) + ", " + Words.shorten(call.name(), 64) + ",";
            mutants.add(
                    new Mutant(Kind.DROPPED_WRITE, name + " dropped", spliced(reference, place), needed.test(place)));
            mutants.add(
                    new Mutant(Kind.REPEATED_WRITE, name + " repeated", spliced(reference, place, call, call), false));
            leaves(call.arguments()).stream().findFirst().ifPresent(leaf -> {
                Value arguments = replaced(call.arguments(), leaf.steps(), altered(leaf.find(call.arguments())));
                mutants.add(new Mutant(
                        Kind.ALTERED_WRITE,
                        name + " with another " + leaf,
                        spliced(reference, place, new Control.Call(call.name(), arguments)),
                        false));
            });
        });
        return mutants;
    }

    private static Control spliced(Control reference, int place, Control.Call... instead) {
        List<Control.Call> calls = new ArrayList<>(reference.steps());
        calls.remove(place);
        calls.addAll(place, List.of(instead));
        return reference.withCalls(calls);
    }

    private static String plain(String number) {
        return number.replace(",", "");
    }

    /** "18, that is 18.00" still gives the answer when its first number is changed. */
    private static boolean isOnlyFormOf(String number, List<String> numbers) {
        return numbers.stream().noneMatch(other -> !other.equals(number) && other.contains(number));
    }

    private static String shifted(MatchResult found, String number) {
        return plain(found.group()).equals(number) ? shifted(found.group()) : found.group();
    }

    /** Every digit moves by four or five, so that the result is outside any usual tolerance and keeps its form. */
    private static String shifted(String number) {
        StringBuilder moved = new StringBuilder();
        number.codePoints().forEach(each -> {
            int digit = Character.digit(each, 10);
            moved.appendCodePoint(digit < 0 ? each : each + (digit < 5 ? 5 : -4));
        });
        return moved.toString();
    }

    private static String negated(String text) {
        String opposite = OPPOSITES.get(text.strip().toLowerCase(Locale.ROOT));
        if (opposite != null) {
            return opposite;
        } else if (DENIAL.matcher(text).find()) {
            return DENIAL.matcher(text).replaceFirst("");
        }
        return VERB.matcher(text).find() ? VERB.matcher(text).replaceFirst("$0 not") : "Not " + text;
    }

    private static Value altered(Value leaf) {
        return switch (leaf.kind()) {
            case BOOLEAN -> Value.of(!leaf.isTrue());
            case NUMBER ->
                Value.of(new BigDecimal(shifted(leaf.number().unscaledValue().toString()))
                        .scaleByPowerOfTen(-leaf.number().scale()));
            default -> {
                String moved = shifted(leaf.text());
                yield Value.of(!moved.equals(leaf.text()) ? moved : moved.equals("other") ? "else" : "other");
            }
        };
    }

    /** Pointers to the JSON's scalars and empty containers, the shallowest first. */
    private static List<Pointer> leaves(Value json) {
        List<Pointer> leaves = new ArrayList<>();
        Deque<Pointer> open = new ArrayDeque<>(children(json, Pointer.ROOT));
        while (!open.isEmpty() && leaves.size() < MAX_COUNT) {
            Pointer next = open.remove();
            List<Pointer> below = children(next.find(json), next);
            open.addAll(below);
            if (below.isEmpty()) {
                leaves.add(next);
            }
        }
        return leaves;
    }

    private static List<Pointer> children(Value value, Pointer at) {
        return Stream.concat(
                        value.fields().keySet().stream(),
                        IntStream.range(0, value.items().size()).mapToObj(String::valueOf))
                .limit(MAX_COUNT)
                .map(at::child)
                .toList();
    }

    /** A missing {@code leaf} removes the place. */
    private static Value replaced(Value whole, List<String> steps, Value leaf) {
        if (steps.isEmpty()) {
            return leaf;
        }
        String step = steps.get(0);
        Value part = replaced(Pointer.step(whole, step), steps.subList(1, steps.size()), leaf);
        if (whole.isList()) {
            List<Value> items = new ArrayList<>(whole.items());
            items.set(Integer.parseInt(step), part);
            items.removeIf(Value::isMissing);
            return Value.list(items);
        }
        Value.Builder copy = Value.object();
        whole.fields().forEach((key, value) -> copy.put(key, key.equals(step) ? part : value));
        return copy.build();
    }
}
