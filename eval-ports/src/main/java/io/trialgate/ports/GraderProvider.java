package io.trialgate.ports;

import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import java.util.List;

/** Provides a type of grader. The keys that all graders share, such as {@code negate}, are read for it. */
public interface GraderProvider extends Provider<Grader> {
    /** Part of the manifest. Change it whenever the same options and evidence could give another grade. */
    @Override
    String version();

    /** What this type grades unless {@code actual} says otherwise. */
    default Pointer usualActual() {
        return new Pointer(List.of("output"));
    }

    /** False if the graded text must stay out of reasons, also those written for {@code extract} and {@code negate}. */
    default boolean mayQuote() {
        return true;
    }

    /** What a person is asked in the place of a grader with these options, as the manifest holds them. */
    default Briefing briefing(Value options) {
        return new Briefing(Briefing.rubricOf(options), Briefing.Shown.EVERYTHING);
    }
}
