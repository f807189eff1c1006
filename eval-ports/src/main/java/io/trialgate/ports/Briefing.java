package io.trialgate.ports;

import io.trialgate.domain.value.Value;

/** What a person is asked in a grader's place, and shown beside the input and the value that is graded.
 *
 * @param reviewers how many people must agree on a pending grade
 */
public record Briefing(String rubric, Shown shown, int reviewers) {
    /** A briefing on which one person's word is enough. */
    public Briefing(String rubric, Shown shown) {
        this(rubric, shown, 1);
    }

    /** A person who measures a judge must see what it saw, and no more. */
    public enum Shown {
        /** The context, what was retrieved, the answer key, the transcript and the tool calls. */
        EVERYTHING,
        CONTEXT_AND_KEY,
        /** Nothing but the input and the value that is graded. */
        NOTHING_MORE,
        /** What was retrieved, or else the context. */
        SOURCES,
        KEY_AS_SOURCES,
        /** The context, and the answer key as the other output of a pair. */
        KEY_AS_RIVAL,
        /** The context, and the baseline's output as the other of a pair. */
        BASELINE_AS_RIVAL
    }

    /** The text of {@code rubric} or {@code rubric_file} in options as the manifest holds them; empty if there is none. */
    public static String rubricOf(Value options) {
        Value rubric = options.get(options.get("rubric").isAbsent() ? "rubric_file" : "rubric");
        return rubric.isAbsent() ? "" : rubric.text().strip();
    }
}
