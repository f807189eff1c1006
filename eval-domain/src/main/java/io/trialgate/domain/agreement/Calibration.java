package io.trialgate.domain.agreement;

import java.util.List;

/**
 * A stored measurement of one judge against people's labels.
 *
 * @param judge the judge's digest
 * @param number its place among that judge's calibrations, from 1
 * @param time when it was made, as an ISO instant
 * @param source where the labels came from: a file's name, or a run
 * @param revisions the models that answered, as their provider named them; empty if that was not recorded
 */
public record Calibration(
        String judge, int number, String time, String source, Scorecard scorecard, List<String> revisions) {}
