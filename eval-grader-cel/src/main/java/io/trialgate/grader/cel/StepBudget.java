package io.trialgate.grader.cel;

import dev.cel.common.values.CelByteString;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The work that one evaluation may still do. It is counted in steps and not in time, so that every machine gives the
 * same verdict. Reading a character is one step.
 */
final class StepBudget {
    static final long MAX_STEPS = 200_000_000;

    private static final int ITEM = 10;
    /** Building text costs more than reading it, since it takes memory too. */
    private static final int NEW_CHARACTER = 4;

    private static final int NEW_TEXT = 50;
    /** A search seldom compares the whole of what it looks for at every place. */
    private static final int CHARACTERS_PER_COMPARISON = 16;

    private static final int COMPILING_A_CHARACTER = 200;
    private static final Pattern REPETITION = Pattern.compile("(\\d{1,4}),?\\}");

    private long left = MAX_STEPS;

    /** An {@link Error}, because CEL's {@code ||} and {@code &&} absorb exceptions and carry on. */
    static final class Exceeded extends Error {
        private static final long serialVersionUID = 1;

        Exceeded() {
            super(null, null, false, false);
        }
    }

    /** Pays for a call before it is made. A function that is not listed is taken to read all of its operands. */
    void chargeFor(String function, List<Object> operands) {
        Object first = operands.get(0);
        Object second = operands.size() > 1 ? operands.get(1) : "";
        switch (function) {
            case "dyn", "type" -> {}
            case "size" -> spend(length(first));
            case "_[_]", "startsWith", "endsWith" -> read(second);
            case "_==_", "_!=_" -> compare(first, second);
            case "@in" -> {
                if (second instanceof List<?> items) {
                    items.forEach(item -> compare(first, item));
                } else {
                    read(first);
                }
            }
            case "_+_" -> spend(NEW_CHARACTER * (length(first) + length(second)) + ITEM * (size(first) + size(second)));
            case "contains", "indexOf", "lastIndexOf" -> search(first, second);
            case "split" -> spend(NEW_TEXT * occurrences(first, second));
            case "replace" ->
                spend(NEW_CHARACTER * (length(first) + occurrences(first, second) * length(operands.get(2))));
            case "join" -> {
                read(first);
                spend(NEW_CHARACTER * size(first) * length(second));
            }
            case "matches" -> spend((length(first) + COMPILING_A_CHARACTER) * states(second));
            default -> operands.forEach(this::read);
        }
    }

    /**
     * Charges for a value while walking it, since one that holds a list many times can be far larger than its memory.
     */
    void read(Object value) {
        spend(ITEM + length(value));
        if (value instanceof Collection<?> items) {
            items.forEach(this::read);
        } else if (value instanceof Map<?, ?> fields) {
            read(fields.keySet());
            read(fields.values());
        }
    }

    /** A comparison ends with the smaller side. */
    private void compare(Object first, Object second) {
        read(length(first) + size(first) <= length(second) + size(second) ? first : second);
    }

    private void search(Object text, Object part) {
        spend(length(part) + length(text) * (1 + length(part) / CHARACTERS_PER_COMPARISON));
    }

    private long occurrences(Object within, Object wanted) {
        search(within, wanted);
        if (!(within instanceof String text && wanted instanceof String part) || part.isEmpty()) {
            return length(within) + 1;
        }
        long count = 0;
        for (int at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length())) {
            count++;
        }
        return count;
    }

    /** About how many states a pattern has: one for each character, and one for each counted repetition. */
    private static long states(Object pattern) {
        long states = length(pattern);
        if (pattern instanceof String regex) {
            for (Matcher repetition = REPETITION.matcher(regex); repetition.find(); ) {
                states += Integer.parseInt(repetition.group(1));
            }
        }
        return states;
    }

    private static long length(Object value) {
        if (value instanceof CelByteString bytes) {
            return bytes.size();
        }
        return value instanceof String text ? text.length() : 0;
    }

    private static long size(Object value) {
        if (value instanceof Map<?, ?> fields) {
            return fields.size();
        }
        return value instanceof Collection<?> items ? items.size() : 0;
    }

    private void spend(long steps) {
        left -= steps;
        if (left < 0) {
            throw new Exceeded();
        }
    }
}
