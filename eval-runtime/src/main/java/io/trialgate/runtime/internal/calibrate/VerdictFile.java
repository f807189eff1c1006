package io.trialgate.runtime.internal.calibrate;

import static java.util.Objects.requireNonNullElse;

import io.trialgate.domain.agreement.Answer;
import io.trialgate.domain.agreement.Judgement;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Problem;
import io.trialgate.ports.RowReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Labels with verdicts that were made elsewhere. */
public final class VerdictFile {
    private static final int MAX_COUNT = 500_000;
    private static final String SWAPPED = "swapped_verdict";

    private record Row(String id, Answer label, Answer verdict, Answer swapped) {}

    private final List<Row> rows = new ArrayList<>();
    private final ItemIds ids = new ItemIds(MAX_COUNT);
    private @Nullable Boolean pairs;
    private boolean bothOrders;
    private @Nullable Problem firstUnreadable;

    private VerdictFile() {}

    /** At least one item, of which at least one has a readable verdict. */
    public static List<Judgement> read(Plugins plugins, Path path, Consumer<String> warn) {
        VerdictFile file = new VerdictFile();
        RowReader.read(plugins, path, List.of("id", "label", "verdict", SWAPPED), file::add)
                .forEach(warn);
        List<Judgement> items = file.items();
        if (items.stream().allMatch(item -> item.verdict() == Answer.UNREADABLE)) {
            throw new InvalidInputException(
                    new Location(path.toString(), 0),
                    (items.isEmpty() ? "there are no rows" : "no 'verdict' can be read")
                            + "; a row has a 'label' and a 'verdict', both pass or fail, or both the better output: 1, 2 or tie");
        }
        if (file.firstUnreadable != null) {
            warn.accept(file.firstUnreadable.toString());
        }
        return items;
    }

    private void add(Spec row) {
        String id = ids.next(row);
        Answer label = Answers.read(row.get("label"));
        if (label == Answer.UNREADABLE) {
            throw Answers.badLabel(row, "pass or fail, or 1, 2 or tie");
        }
        // A 1 fits both kinds of file, and any other label says which kind this is.
        if (label != Answer.OUTPUT_1) {
            pairs = requireNonNullElse(pairs, label.isOfPair());
            Answers.label(row, pairs);
        }
        bothOrders |= !row.get(SWAPPED).value().isMissing();
        rows.add(new Row(id, label, verdict(row.get("verdict")), verdict(row.get(SWAPPED))));
    }

    private Answer verdict(Spec cell) {
        Answer verdict = Answers.read(cell);
        if (verdict == Answer.UNREADABLE && !Answers.isBlank(cell) && firstUnreadable == null) {
            firstUnreadable = new Problem(
                    cell.location(),
                    Words.quote(cell.text()) + " is not pass, fail, 1, 2 or tie; such verdicts count as unreadable");
        }
        return verdict;
    }

    private List<Judgement> items() {
        boolean ofPairs = requireNonNullElse(
                pairs, rows.stream().noneMatch(row -> row.verdict == Answer.PASS || row.verdict == Answer.FAIL));
        return rows.stream()
                .map(row -> new Judgement(
                        row.id,
                        Answers.forFile(ofPairs, row.label),
                        List.of(Answers.forFile(ofPairs, row.verdict)),
                        ofPairs && bothOrders ? Answers.forFile(true, row.swapped) : null))
                .toList();
    }
}
