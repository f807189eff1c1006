package io.trialgate.domain.gate;

import org.jspecify.annotations.Nullable;

/**
 * What a quick run left out, once its decision no longer needed it.
 *
 * @param casesRun how many of the {@code cases} ran; violations were looked for only in these
 * @param risk the most that the chance of a wrong early pass can be, and likewise that of a wrong early fail
 * @param callsSaved about how many calls of the target and of other models the rest would have made
 * @param costSaved about what they would have cost; null if that is not known
 * @param seed gives the order in which the cases were drawn
 */
public record EarlyResult(
        long cases,
        long casesRun,
        double risk,
        long callsSaved,
        @Nullable Double costSaved,
        long seed) {}
