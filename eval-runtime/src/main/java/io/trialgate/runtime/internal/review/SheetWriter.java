package io.trialgate.runtime.internal.review;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.review.ReviewItem;
import io.trialgate.domain.review.ReviewItem.Kind;
import io.trialgate.domain.value.SafeText;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.support.transcript.NumberedAttachments;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Lays out a pile as the rows of a sheet, with empty cells for the label and the note. */
public final class SheetWriter {
    static final List<String> HEADER = List.of(
            "item",
            "label",
            "note",
            "choices",
            "rubric",
            "input",
            "sources",
            "output",
            "second_output",
            "reference",
            "transcript",
            "tool_calls",
            "other_labels",
            "run");

    static final String BETWEEN_CHOICES = " / ";

    /** Rows are read a batch at a time, and put back in their shuffled order within this many characters. */
    private static final int MAX_HELD = 8 << 20;

    private final List<ItemRef> items;
    private final Function<ItemRef, ReviewItem> reader;
    private final Function<Attachment, String> locate;
    private final String run;

    /** {@code locate} says where a reviewer finds an attachment. */
    public SheetWriter(
            List<ItemRef> items,
            Function<ItemRef, ReviewItem> reader,
            Function<Attachment, String> locate,
            String run) {
        this.items = items;
        this.reader = reader;
        this.locate = locate;
        this.run = run;
    }

    public void writeCsv(Writer out) throws IOException {
        // Without the mark, Excel reads UTF-8 in the computer's own code page.
        out.write('\ufeff');
        CsvWriter csv =
                CsvWriter.builder().quoteStrategy(QuoteStrategies.NON_EMPTY).build(out);
        forEachRow(row -> csv.writeRecord(row.stream().map(SafeText::cell).toList()));
        csv.flush();
    }

    public void writeWorkbook(OutputStream out) throws IOException {
        ReviewWorkbook workbook = new ReviewWorkbook(out, items.size());
        forEachRow(workbook::add);
        workbook.finish();
    }

    /** Hands over the header, and then the rows. */
    private void forEachRow(Consumer<List<String>> out) throws IOException {
        Map<Integer, List<Integer>> placesByBatch = IntStream.range(0, items.size())
                .boxed()
                .collect(groupingBy(place -> items.get(place).batch(), LinkedHashMap::new, toList()));
        SortedMap<Integer, List<String>> held = new TreeMap<>(Map.of(-1, HEADER));
        try {
            long size = 0;
            for (List<Integer> places : placesByBatch.values()) {
                for (int place : places) {
                    List<String> row = row(reader.apply(items.get(place)));
                    held.put(place, row);
                    size += row.stream().mapToInt(String::length).sum();
                    if (size > MAX_HELD) {
                        held.values().forEach(out);
                        held.clear();
                        size = 0;
                    }
                }
            }
            held.values().forEach(out);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private List<String> row(ReviewItem item) {
        List<String> input = new ArrayList<>(texts(item, Kind.INPUT));
        for (int place = 0; place < item.attachments().size(); place++) {
            input.add(NumberedAttachments.mark(place) + " "
                    + locate.apply(item.attachments().get(place)));
        }
        List<String> outputs = texts(item, Kind.OUTPUT);
        return List.of(
                item.key(),
                "",
                "",
                item.choices().stream().map(Words::of).collect(joining(BETWEEN_CHOICES)),
                item.rubric(),
                String.join("\n", input),
                String.join("\n\n", texts(item, Kind.SOURCES)),
                outputs.isEmpty() ? String.join("", texts(item, Kind.NOTICE)) : outputs.get(0),
                outputs.size() > 1 ? outputs.get(1) : "",
                String.join("", texts(item, Kind.REFERENCE)),
                String.join("", texts(item, Kind.TRANSCRIPT)),
                String.join("", texts(item, Kind.TOOL_CALLS)),
                item.others().stream()
                        .map(other -> other.reviewer() + ": " + Words.of(other.choice())
                                + (other.note().isEmpty() ? "" : " (" + other.note() + ")"))
                        .collect(joining("\n")),
                run);
    }

    private static List<String> texts(ReviewItem item, Kind kind) {
        return item.parts().stream()
                .filter(part -> part.kind() == kind)
                .map(part -> kind == Kind.INPUT
                        ? spoken(part.content())
                        : part.content().text())
                .toList();
    }

    /** A chat of plain texts is written a message to a paragraph, which is easier to read than its JSON. */
    private static String spoken(Value input) {
        boolean plain = Message.isChat(input)
                && input.items().stream()
                        .allMatch(message -> message.fields().size() == 2
                                && message.get("content").isText());
        return plain
                ? input.items().stream()
                        .map(message -> message.get("role").text() + ": "
                                + message.get("content").text())
                        .collect(joining("\n\n"))
                : input.text();
    }
}
