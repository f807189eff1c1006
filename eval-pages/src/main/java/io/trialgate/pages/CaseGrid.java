package io.trialgate.pages;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.TrialRecord.Disclosure;
import io.trialgate.domain.results.ComparedCase;
import io.trialgate.domain.results.Passes;
import io.trialgate.domain.value.Words;
import io.trialgate.support.page.ConversationView;
import io.trialgate.support.page.Passage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** The cases by variants that a comparison's page shows, with their text. Its size does not grow with the runs'. */
final class CaseGrid {
    private static final int MAX_ROWS = 500;
    private static final int MAX_CELLS = 3000;
    private static final int MAX_TEXT = 5_000_000;
    private static final int MAX_IN_A_CELL = 16_000;
    private static final int MAX_EXCERPT_LENGTH = 120;

    private static final List<Passage> RUN_CHANGED =
            List.of(new Passage("No output", "This run has changed since it was compared.", "note"));

    private final List<CaseGroup> groups;
    private final Map<ComparedCase, Row> rows = new HashMap<>();
    private final Previews previews = new Previews();
    private final int textOfCell;

    /** Gives the wanted trials of a variant's suite, with their text. */
    interface TrialSource {
        Stream<TrialRecord> trials(Variant variant, String suite, BiPredicate<CaseLabel, Trial> wanted);
    }

    /** One case in one variant, with the passages of its worst trial. */
    record Cell(Variant variant, Passes passes, String tally, List<Passage> passages, boolean hasText) {
        String tone() {
            return passes.failed() > 0
                    ? (passes.passed() > 0 ? "fail mixed" : "fail")
                    : passes.unresolved() > 0 ? "open" : "pass";
        }
    }

    /** One case. */
    static final class Row {
        final int number;
        final ComparedCase compared;
        private final List<Cell> cells = new ArrayList<>();
        private List<Passage> question = List.of();
        private List<Passage> withheld = List.of();

        private Row(int number, ComparedCase compared, List<Variant> variants) {
            this.number = number;
            this.compared = compared;
            variants.forEach(variant -> cells.add(new Cell(variant, passes(this, variant), "", RUN_CHANGED, false)));
        }

        List<Passage> question() {
            return withheld.isEmpty() ? question : List.of();
        }

        String excerpt() {
            return Lists.reverse(question()).stream()
                    .filter(passage -> passage.label().equals("User"))
                    .findFirst()
                    .or(() -> question().stream().findFirst())
                    .map(passage -> Words.shorten(passage.text(), MAX_EXCERPT_LENGTH))
                    .orElse("");
        }

        List<Cell> cells() {
            return cells.stream()
                    .map(cell -> cell.hasText && !withheld.isEmpty()
                            ? new Cell(cell.variant, cell.passes, cell.tally, withheld, false)
                            : cell)
                    .toList();
        }

        String anchor(Cell cell) {
            return "cell-" + number + "-" + cell.variant.number();
        }
    }

    /** As many of the cases as a file has room for. */
    CaseGrid(Stream<ComparedCase> cases, List<Variant> variants) {
        this(
                CaseGroup.of(cases, Math.max(1, Math.min(MAX_ROWS, MAX_CELLS / variants.size()))),
                variants,
                (variant, suite, wanted) -> variant.run().trials(suite, wanted));
    }

    CaseGrid(List<CaseGroup> groups, List<Variant> variants, TrialSource source) {
        this.groups = groups;
        Map<String, Map<String, Row>> bySuite = new LinkedHashMap<>();
        groups.stream().flatMap(group -> group.shown().stream()).forEach(each -> {
            Row row = new Row(rows.size() + 1, each, variants);
            rows.put(each, row);
            bySuite.computeIfAbsent(each.suite(), first -> new HashMap<>())
                    .put(each.label().id(), row);
        });
        textOfCell = Math.min(MAX_IN_A_CELL, MAX_TEXT / Math.max(1, rows.size() * (variants.size() + 1)));
        variants.forEach(variant -> bySuite.forEach((suite, byId) -> read(source, variant, suite, byId)));
    }

    List<CaseGroup> groups() {
        return groups;
    }

    List<Row> rows(CaseGroup group) {
        return group.shown().stream().map(rows::get).toList();
    }

    int size() {
        return rows.size();
    }

    Previews previews() {
        return previews;
    }

    private void read(TrialSource source, Variant variant, String suite, Map<String, Row> byId) {
        Map<String, Row> unread = new HashMap<>(byId);
        source.trials(variant, suite, (label, trial) -> {
                    Row row = unread.get(label.id());
                    return row != null && isWorst(row, variant, trial) && unread.remove(label.id(), row);
                })
                .limit(byId.size())
                .forEach(record -> add(requireNonNull(byId.get(record.label().id())), variant, record));
    }

    private static boolean isWorst(Row row, Variant variant, Trial trial) {
        Passes passes = passes(row, variant);
        if (passes.criticalFailure()) {
            return new CaseResult(row.compared.label(), List.of(trial)).hasCriticalFailure();
        }
        return passes.failed() > 0
                ? trial.status().isFailure()
                : passes.unresolved() == 0 || trial.status() != Status.PASSED;
    }

    private void add(Row row, Variant variant, TrialRecord record) {
        if (record.disclosure().isAboutTheCase()) {
            row.withheld = Passages.answer(record);
        } else if (row.question.isEmpty()) {
            row.question = previews.hold(half().fitConversation(ConversationView.of(record)
                    .map(ConversationView::instructions)
                    .orElseGet(() -> Passages.question(record))));
        }
        Passes passes = passes(row, variant);
        String status = Display.status(record.status());
        String tally = passes.trials() == 1
                ? status
                : passes.passed() + " of " + passes.trials() + " passed; trial "
                        + record.trial().number() + " shown, " + status;
        row.cells.set(
                variant.number() - 1,
                new Cell(
                        variant,
                        passes,
                        tally,
                        previews.hold(passages(record)),
                        record.disclosure() == Disclosure.SHOWN));
    }

    /** The answer and the grades have a share each, so that a long output never pushes out the reasons. */
    private List<Passage> passages(TrialRecord record) {
        List<Passage> answer = ConversationView.of(record)
                .map(view -> half().fitConversation(Passages.turns(view)))
                .orElseGet(() -> half().fit(
                                Stream.concat(Passages.answer(record).stream(), Passages.calls(record).stream())
                                        .toList()));
        List<Passage> findings = Passages.findings(record).stream()
                .sorted(Comparator.comparing(passage -> passage.style().equals("pass")))
                .toList();
        return Stream.concat(answer.stream(), half().fit(findings).stream()).toList();
    }

    private TextBudget half() {
        return TextBudget.ofCell(textOfCell / 2);
    }

    private static Passes passes(Row row, Variant variant) {
        return row.compared.variants().get(variant.number() - 1);
    }
}
