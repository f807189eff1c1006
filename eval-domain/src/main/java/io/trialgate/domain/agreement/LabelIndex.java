package io.trialgate.domain.agreement;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.value.Texts;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Numbers the distinct labels. Letter case, width and outer spaces make no difference, nor does a number's spelling. */
final class LabelIndex {
    private static final Pattern NUMBER =
            Pattern.compile("[+-]?(\\d{1,40}(\\.\\d{0,40})?|\\.\\d{1,40})(e[+-]?\\d{1,3})?");

    private final Level level;
    private final Map<Value, Integer> indexes = new HashMap<>();
    private final List<Value> distinct = new ArrayList<>();

    LabelIndex(Level level) {
        this.level = level;
    }

    /** The label's number, or -1 if it is blank. */
    int indexOf(Value written) {
        checkArgument(
                !written.isList() && !written.isObject(),
                "a label is one word or number; give each rating a row of its own");
        String text = written.isAbsent()
                ? ""
                : Texts.normalized(written.text(), Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
        if (text.isEmpty()) {
            return -1;
        }
        Value label = NUMBER.matcher(text).matches()
                ? Value.of(new BigDecimal(text))
                : written.isNumber() ? written : Value.of(text);
        if (level != Level.NOMINAL && !label.isNumber()) {
            throw new IllegalArgumentException(
                    "the label " + Words.quote(written.text()) + " is no number, and the " + Words.of(level)
                            + " level needs one such as 3 or 2.5; use the nominal level for words, and leave a missing rating empty");
        }
        return indexes.computeIfAbsent(label, added -> {
            distinct.add(added);
            return distinct.size() - 1;
        });
    }

    int size() {
        return distinct.size();
    }

    /**
     * Places each label on a line, so that the level's distance is the squared difference: an ordinal label at its
     * mid-rank, and an interval one between 0 and 1, where no square overflows and no large offset drowns a difference.
     *
     * @param counts how often each label is among the ratings that count; at least two labels are
     */
    double[] positions(int[] counts) {
        List<Integer> ascending = IntStream.range(0, counts.length)
                .filter(label -> counts[label] > 0)
                .boxed()
                .sorted(Comparator.comparing(this::number))
                .toList();
        BigDecimal least = number(ascending.get(0));
        BigDecimal range = number(ascending.get(ascending.size() - 1)).subtract(least, MathContext.DECIMAL64);
        double[] positions = new double[counts.length];
        long below = 0;
        for (int label : ascending) {
            positions[label] = level == Level.ORDINAL
                    ? below + counts[label] / 2.0
                    : number(label)
                            .subtract(least, MathContext.DECIMAL64)
                            .divide(range, MathContext.DECIMAL64)
                            .doubleValue();
            below += counts[label];
        }
        return positions;
    }

    private BigDecimal number(int label) {
        return distinct.get(label).number();
    }
}
