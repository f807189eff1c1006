package io.trialgate.runtime.internal.calibrate;

import io.trialgate.domain.agreement.Answer;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Texts;
import io.trialgate.domain.value.Words;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads labels and verdicts as people write them. A 1 means output 1 in a file of pairs, and a pass in any other. */
final class Answers {
    private static final Pattern WHOLE_NUMBER = Pattern.compile("\\d([.,]0+)?(e[+-]?0+)?");

    private Answers() {}

    /** The answer in a cell, or {@code UNREADABLE}. A 1 is read as output 1; see {@link #forFile}. */
    static Answer read(Spec cell) {
        String word = Texts.normalized(cell.value().text(), Normalizer.Form.NFKC)
                .strip()
                .toLowerCase(Locale.ROOT);
        return switch (WHOLE_NUMBER.matcher(word).matches() ? word.substring(0, 1) : word) {
            case "pass", "passed", "true", "yes", "y" -> Answer.PASS;
            case "fail", "failed", "false", "no", "n", "0" -> Answer.FAIL;
            case "1", "output_1", "output 1" -> Answer.OUTPUT_1;
            case "2", "output_2", "output 2" -> Answer.OUTPUT_2;
            case "tie" -> Answer.TIE;
            default -> Answer.UNREADABLE;
        };
    }

    /** The answer in a file of pairs or of single outputs; unreadable if it belongs in the other. */
    static Answer forFile(boolean pairs, Answer answer) {
        if (!pairs && answer == Answer.OUTPUT_1) {
            return Answer.PASS;
        }
        return answer.isOfPair() == pairs ? answer : Answer.UNREADABLE;
    }

    static Answer label(Spec row, boolean pairs) {
        Answer label = forFile(pairs, read(row.get("label")));
        if (label == Answer.UNREADABLE) {
            throw badLabel(row, pairs ? "1, 2 or tie" : "pass or fail");
        }
        return label;
    }

    static IllegalArgumentException badLabel(Spec row, String wanted) {
        return new IllegalArgumentException(
                isBlank(row.get("label"))
                        ? "this row has no 'label'; give " + wanted + ", or remove the row"
                        : "a label here is " + wanted + ", not "
                                + Words.quote(row.get("label").text()));
    }

    static boolean isBlank(Spec cell) {
        return cell.value().isAbsent() || cell.text().isBlank();
    }
}
