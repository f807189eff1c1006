package io.trialgate.support.text;

import io.trialgate.domain.value.Texts;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * A regular expression whose matching ends. Its budget is counted in characters read, not in time, so a busy machine
 * gives the same verdict as an idle one, and so does every supported JDK. Thread-safe.
 */
public final class BoundedPattern {
    private static final long DEEP_STACK_BYTES = 128L << 20;
    /** A deep stack lies outside the heap, where nothing else would bound the threads that each want one. */
    private static final Semaphore DEEP_STACKS = new Semaphore(1);

    /** Plain characters at the start, short of one that a quantifier may make optional. */
    private static final Pattern PLAIN_START = Pattern.compile("[\\p{L}\\w ,:=<>\"'/@-]+(?![?*{]|\\\\Q)");

    private final Pattern pattern;
    /** The same as the pattern on ASCII text, but slower. Null if the pattern needed no rewriting. */
    private final @Nullable Pattern portable;

    /** The text that every match starts with, or nothing. Skipping to it is far faster than trying each place. */
    private final String prefix;

    private BoundedPattern(Pattern pattern, @Nullable Pattern portable, String prefix) {
        this.pattern = pattern;
        this.portable = portable;
        this.prefix = prefix;
    }

    /** Compiles Java's syntax, or throws an {@link IllegalArgumentException} with a one-line message. */
    public static BoundedPattern compile(String regex) {
        if (regex.isEmpty()) {
            throw new IllegalArgumentException("the pattern is empty, so it would match anything");
        }
        String portable = PortablePattern.of(regex);
        try {
            return new BoundedPattern(
                    Pattern.compile(regex), portable.equals(regex) ? null : Pattern.compile(portable), prefixOf(regex));
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "not a regular expression: " + e.getDescription() + " near character " + (e.getIndex() + 1), e);
        }
    }

    private static String prefixOf(String regex) {
        Matcher plain = PLAIN_START.matcher(regex);
        return plain.lookingAt() && !regex.contains("|") && !regex.contains("\\G") ? plain.group() : "";
    }

    /**
     * Whether the pattern occurs in the text.
     *
     * @throws Failure the grader's, if the match runs away
     */
    public boolean isFoundIn(String text) throws Failure {
        return match(text, PatternSearch::find);
    }

    /**
     * The last of {@link #groups}.
     *
     * @throws Failure the grader's, if the match runs away
     */
    public Optional<String> lastGroup(String text) throws Failure {
        List<String> groups = groups(text);
        return groups.isEmpty() ? Optional.empty() : Optional.of(groups.get(groups.size() - 1));
    }

    /**
     * For each match that is not empty, the first group that took part in it, or the whole match if the pattern has no
     * group.
     *
     * @throws Failure the grader's, if the match runs away
     */
    public List<String> groups(String text) throws Failure {
        return match(text, search -> {
            Matcher matcher = search.matcher;
            List<String> found = new ArrayList<>();
            while (search.find()) {
                String group = firstGroup(matcher);
                // A pattern such as (.*) matches once more, emptily, at the end of the text.
                if (group != null && (matcher.end() > matcher.start() || !group.isEmpty())) {
                    found.add(group);
                }
            }
            return found;
        });
    }

    /**
     * Where the matches are that are not empty.
     *
     * @throws Failure the grader's, if the match runs away
     */
    public List<MatchResult> matches(String text) throws Failure {
        return match(text, search -> {
            List<MatchResult> found = new ArrayList<>();
            while (search.find()) {
                if (search.matcher.end() > search.matcher.start()) {
                    found.add(search.matcher.toMatchResult());
                }
            }
            return found;
        });
    }

    private static @Nullable String firstGroup(Matcher matcher) {
        int group = Math.min(1, matcher.groupCount());
        while (group < matcher.groupCount() && matcher.start(group) < 0) {
            group++;
        }
        return matcher.group(group);
    }

    private PatternSearch searchIn(String text) {
        return new PatternSearch(portable == null || Texts.isAscii(text) ? pattern : portable, prefix, text);
    }

    private <T> T match(String text, Function<PatternSearch, T> search) throws Failure {
        try {
            return search.apply(searchIn(text));
        } catch (PatternSearch.OutOfSteps e) {
            throw tooManySteps(text);
        } catch (StackOverflowError e) {
            return matchOnDeepStack(text, search);
        }
    }

    /** The JDK recurses once for each repetition of a group, so an ordinary stack ends at a few thousand. */
    private <T> T matchOnDeepStack(String text, Function<PatternSearch, T> search) throws Failure {
        FutureTask<T> task = new FutureTask<>(() -> search.apply(searchIn(text)));
        Thread thread = new Thread(null, task, "trialgate-pattern", DEEP_STACK_BYTES);
        thread.setDaemon(true);
        try {
            DEEP_STACKS.acquire();
            try {
                thread.start();
                return task.get();
            } finally {
                DEEP_STACKS.release();
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof PatternSearch.OutOfSteps
                    ? tooManySteps(text)
                    : Failure.grader("the pattern " + this + " repeats a group too often on "
                            + Words.count(text.length(), "character") + "; repeat a class such as [\\s\\S] instead");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failure.grader("matching " + this + " was interrupted");
        }
    }

    private Failure tooManySteps(String text) {
        return Failure.grader("the pattern " + this + " ran away on " + Words.count(text.length(), "character")
                + "; drop a leading .* and avoid a repetition inside a repetition");
    }

    @Override
    public String toString() {
        return "/" + Words.shorten(pattern.pattern(), 120) + "/";
    }
}
