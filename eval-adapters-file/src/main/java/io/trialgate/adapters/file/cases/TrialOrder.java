package io.trialgate.adapters.file.cases;

import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Orders one case's rows by their trial values: numbers by size, and then other texts. */
final class TrialOrder {
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,40}(\\.\\d{1,40})?");

    private TrialOrder() {}

    private record Keyed(
            MappedRow row, String name, @Nullable BigDecimal number) {
        int compare(Keyed other) {
            if (number != null && other.number != null) {
                return number.compareTo(other.number);
            }
            return number != null ? -1 : other.number != null ? 1 : name.compareTo(other.name);
        }
    }

    /** Throws {@link InvalidInputException} if two rows are the same trial. */
    static List<MappedRow> inOrder(String id, List<MappedRow> rows, boolean hasTrials) {
        List<Keyed> keyed = new ArrayList<>();
        for (MappedRow row : rows) {
            String name = CellParser.name(row.get(Field.TRIAL));
            if (name.isEmpty() && hasTrials && rows.size() > 1) {
                throw row.refuse(
                        Field.TRIAL, "this row does not say which trial of the case " + Words.quote(id) + " it is");
            }
            keyed.add(new Keyed(row, name, NUMBER.matcher(name).matches() ? new BigDecimal(name) : null));
        }
        keyed.sort(Keyed::compare);
        for (int i = 1; i < keyed.size(); i++) {
            Keyed earlier = keyed.get(i - 1);
            if (earlier.compare(keyed.get(i)) == 0) {
                String repeated = "the id " + Words.quote(id) + " is repeated; it is also at "
                        + earlier.row().location();
                throw new InvalidInputException(
                        keyed.get(i).row().location(),
                        hasTrials
                                ? "trial " + Words.quote(earlier.name()) + " of " + repeated
                                : repeated + "; if the rows are trials, give the target 'trial: COLUMN'");
            }
        }
        return keyed.stream().map(Keyed::row).toList();
    }
}
