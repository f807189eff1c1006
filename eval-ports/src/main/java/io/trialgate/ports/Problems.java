package io.trialgate.ports;

import com.google.common.collect.ComparisonChain;
import io.trialgate.domain.value.Location;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Collects mistakes so that a user sees them all at once, in the order of their lines. Thread-safe. */
public final class Problems {
    private static final int MAX_SHOWN = 25;

    /** Data is in double quotes, but for what a parser or a look-up did not know. */
    private static final Pattern QUOTE = Pattern.compile(
            "(?<kept>\\b(?:id|case) )?\"(?:[^\"\\\\]|\\\\.)*+\"|(?<=token |unknown [a-z ]{1,30} )'.*?'(?=[:;]|$)");

    private final TreeSet<Problem> first = new TreeSet<>(Problems::compare);
    private final Set<String> warnings = new LinkedHashSet<>();
    private volatile boolean any;
    private volatile boolean overflowed;
    private boolean withholding;

    /** While this is on, as when a holdout's cases are read, what messages quote is left out, but for ids. */
    public synchronized void withholdQuotes(boolean on) {
        withholding = on;
    }

    public synchronized void add(Location location, String message) {
        any = true;
        first.add(new Problem(location, shown(message)));
        if (first.size() > MAX_SHOWN) {
            first.pollLast();
            overflowed = true;
        }
    }

    public void addAll(InvalidInputException refusal) {
        addAll(refusal.problems());
    }

    public void addAll(List<Problem> problems) {
        problems.forEach(problem -> add(problem.location(), problem.message()));
    }

    /** Throws {@link InvalidInputException} unless the list is empty. */
    public static void refuse(List<Problem> found) {
        Problems problems = new Problems();
        problems.addAll(found);
        problems.check();
    }

    /** Notes something that the user should hear once, and that stops nothing. */
    public synchronized void warn(Location location, String message) {
        if (warnings.size() < MAX_SHOWN) {
            warnings.add(new Problem(location, shown(message)).toString());
        }
    }

    public synchronized List<String> warnings() {
        return List.copyOf(warnings);
    }

    public boolean any() {
        return any;
    }

    /** True once there are more problems than would be shown, when reading on is of no use. */
    public boolean isFull() {
        return overflowed;
    }

    /** Throws {@link InvalidInputException} if there is any problem. */
    public synchronized void check() {
        if (any) {
            throw new InvalidInputException(List.copyOf(first), overflowed);
        }
    }

    private String shown(String message) {
        return withholding
                ? QUOTE.matcher(message).replaceAll(quote -> quote.group(1) == null ? "[withheld]" : "$0")
                : message;
    }

    private static int compare(Problem a, Problem b) {
        return ComparisonChain.start()
                .compare(a.location().source(), b.location().source())
                .compare(a.location().line(), b.location().line())
                .compare(a.message(), b.message())
                .result();
    }
}
