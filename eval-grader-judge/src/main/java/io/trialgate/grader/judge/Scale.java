package io.trialgate.grader.judge;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Options;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The whole numbers that a dimension may be given, from the worst to the best. */
record Scale(int worst, int best) {
    static final Scale DEFAULT = new Scale(1, 5);
    private static final int HIGHEST = 100;
    private static final Pattern PAIR = Pattern.compile("\\[(\\d{1,3}),(\\d{1,3})]");

    static Scale read(Options options) {
        if (!options.has("scale")) {
            return DEFAULT;
        }
        Matcher ends = PAIR.matcher(options.value("scale").toString());
        Scale scale =
                ends.matches() ? new Scale(Integer.parseInt(ends.group(1)), Integer.parseInt(ends.group(2))) : null;
        if (scale == null || scale.worst >= scale.best || scale.best > HIGHEST) {
            throw options.refuse(
                    "scale",
                    "scale: expected the worst and the best score, rising, as whole numbers from 0 to " + HIGHEST
                            + ", such as [1, 5]");
        } else if (scale.equals(DEFAULT)) {
            options.describe("scale", Value.MISSING);
        }
        return scale;
    }

    List<Integer> scores() {
        return IntStream.rangeClosed(worst, best).boxed().toList();
    }

    /** From 0 for the worst to 1 for the best. */
    double share(double score) {
        return (score - worst) / (best - worst);
    }
}
