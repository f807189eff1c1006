package io.trialgate.grader.judge;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Options;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The minimum is hidden from the judge, since it would bias the scores. */
record Dimension(String name, String rubric, int min) {
    private static final String KEY = "dimensions";
    private static final int MAX_COUNT = 20;
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{M}\\p{N}_-]{1,64}");

    static List<Dimension> readAll(Options options, Scale scale) {
        Spec written = options.spec(KEY);
        int count = written.value().items().size();
        if (count == 0 || count > MAX_COUNT) {
            throw options.refuse(
                    KEY,
                    "dimensions: expected a list of 1 to " + MAX_COUNT
                            + ", such as [{name: tone, rubric: It is polite., min: " + scale.best() + "}]");
        }
        Set<String> names = new HashSet<>();
        List<Value> described = new ArrayList<>();
        List<Dimension> all = new ArrayList<>();
        for (Spec item : written.oneOrMany()) {
            options.loading()
                    .read(item, block -> {
                        Dimension dimension = read(block, scale, names);
                        described.add(block.description());
                        return dimension;
                    })
                    .ifPresent(all::add);
        }
        options.describe(KEY, Value.list(described));
        return List.copyOf(all);
    }

    int scoreIn(Value answer) {
        return answer.get(name).get("score").number().intValueExact();
    }

    boolean isMetIn(Value answer) {
        return scoreIn(answer) >= min;
    }

    private static Dimension read(Options options, Scale scale, Set<String> taken) {
        String name = options.text("name");
        if (!NAME.matcher(name).matches()) {
            options.problem("name", "name: expected up to 64 letters, digits, '-' and '_', found " + Words.quote(name));
        } else if (!taken.add(name)) {
            options.problem("name", "two dimensions are named '" + name + "'");
        }
        return new Dimension(
                name,
                Rubrics.required(options),
                options.required("min", key -> options.integer(key, scale.worst(), scale.best())));
    }
}
