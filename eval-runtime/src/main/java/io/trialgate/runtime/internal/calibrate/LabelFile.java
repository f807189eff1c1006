package io.trialgate.runtime.internal.calibrate;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.Case;
import io.trialgate.domain.Response;
import io.trialgate.domain.agreement.Answer;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.RowReader;
import io.trialgate.support.io.AttachmentPaths;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Outputs, or pairs of them, with the labels that people gave. */
public final class LabelFile {
    private static final int MAX_COUNT = 100_000;

    private static final List<String> COLUMNS = List.of(
            "id",
            "label",
            "input",
            "query",
            "question",
            "prompt",
            "attachments",
            "output",
            "response",
            "output_1",
            "output_2",
            "expected",
            "context",
            "metadata",
            "retrieved",
            "details");

    private final List<Item> items = new ArrayList<>();
    private final Set<Fingerprint> contents = new HashSet<>();
    private final ItemIds ids = new ItemIds(MAX_COUNT);
    private final boolean pairs;
    private final AttachmentPaths attachments;

    /** One labelled item; {@code other} is a pair's second output. */
    public record Item(String id, Answer label, Case testCase, Response response, Value other) {}

    private LabelFile(Path path, boolean pairs) {
        this.attachments = new AttachmentPaths(AttachmentPaths.folderOf(path));
        this.pairs = pairs;
    }

    /** At least one item. */
    public static List<Item> read(Plugins plugins, Path path, boolean pairs, Consumer<String> warn) {
        LabelFile file = new LabelFile(path, pairs);
        RowReader.read(plugins, path, COLUMNS, file::add).forEach(warn);
        if (file.items.isEmpty()) {
            throw new InvalidInputException(
                    new Location(path.toString(), 0), "there are no rows; " + file.expectedColumns());
        }
        if (file.items.stream()
                .anyMatch(item -> !item.testCase.task().attachments().isEmpty())) {
            warn.accept("the files in the column 'attachments' of " + path + " go to the judge");
        }
        int repeated = file.items.size() - file.contents.size();
        if (repeated > 0) {
            warn.accept(path + " repeats an earlier item in " + Words.count(repeated, "row")
                    + ", which makes the intervals too narrow");
        }
        return file.items;
    }

    private void add(Spec row) {
        String id = ids.next(row);
        Value input = first(row, "input", "query", "question", "prompt");
        Value output = pairs ? first(row, "output_1") : first(row, "output", "response");
        Value other = pairs ? first(row, "output_2") : Value.NULL;
        List<Attachment> attached = attachments.read(row.get("attachments").value());
        checkArgument(!input.isAbsent() || !attached.isEmpty(), "this row has no 'input'; %s", expectedColumns());
        // A judge of retrieval reads no output.
        checkArgument(
                !output.isAbsent() || (!pairs && !optional(row, "retrieved").isAbsent()),
                "this row has no '%s'; %s",
                pairs ? "output_1" : "output",
                expectedColumns());
        checkArgument(!pairs || !other.isAbsent(), "this row has no 'output_2'; %s", expectedColumns());
        Case.Builder testCase = Case.builder()
                .id(id)
                .input(input)
                .expected(optional(row, "expected"))
                .context(optional(row, "context"))
                .metadata(optional(row, "metadata"));
        attached.forEach(testCase::attachment);
        Response response =
                Response.of(output).withRetrieved(optional(row, "retrieved")).withDetails(optional(row, "details"));
        items.add(new Item(id, Answers.label(row, pairs), testCase.build(), response, other));
        contents.add(Fingerprint.of(
                row.value().toBuilder().put("id", "").put("label", "").build()));
    }

    private String expectedColumns() {
        return pairs
                ? "this judge compares pairs, so a row has input, output_1, output_2 and label"
                : "this judge grades one output, so a row has input, output and label";
    }

    /** A plain scalar stays as it was typed, as it does in a case. */
    private static Value first(Spec row, String... columns) {
        return Stream.of(columns)
                .map(row::get)
                .filter(cell -> !cell.value().isAbsent())
                .map(cell -> cell.text().equals(cell.value().text()) ? cell.value() : Value.of(cell.text()))
                .findFirst()
                .orElse(Value.MISSING);
    }

    private static Value optional(Spec row, String column) {
        return Answers.isBlank(row.get(column)) ? Value.MISSING : first(row, column);
    }
}
