package io.trialgate.domain.agreement;

/** What it means for two labels to differ. */
public enum Level {
    /** Labels are names, and any two that differ are equally far apart. */
    NOMINAL,
    /** Labels are ranks: two are as far apart as there are ratings between them. */
    ORDINAL,
    /** Labels are measurements, as far apart as their difference. */
    INTERVAL
}
