package io.trialgate.store;

import io.trialgate.domain.Case;
import io.trialgate.domain.CaseSetup;
import io.trialgate.domain.Governance;
import io.trialgate.domain.Script;
import io.trialgate.domain.Task;
import io.trialgate.domain.health.AcceptedFindings;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attachments;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/**
 * A case as a line of JSONL: {@code {"test": {…}, "case": {…}}}. The keys of both parts are written in sorted order, so
 * that the stored bytes are usually the hashed bytes.
 */
public final class CaseRows {
    private CaseRows() {}

    /**
     * A case's fingerprints.
     *
     * @param test of its input, attachments, answer key, context, graders, script and setup
     * @param whole of all its fields
     */
    public record Fingerprints(Fingerprint test, Fingerprint whole) {}

    public static Fingerprints write(JsonWriter out, Case testCase) {
        out.beginObject().name("test");
        Fingerprint test =
                writeTest(out, testCase, testCase.graders(), testCase.script().toValue(), testCase.setup());

        int start = out.name("case").size();
        out.beginObject()
                .field("bad", testCase.bad().isEmpty() ? Value.MISSING : Value.list(testCase.bad()))
                .field("cluster", testCase.cluster() == null ? Value.MISSING : Value.of(testCase.cluster()))
                .field("critical", Values.flag(testCase.critical()))
                .field("governance", governance(testCase.governance()))
                .field("id", testCase.id())
                .field("metadata", given(testCase.metadata()))
                .field("reference", given(testCase.reference()))
                .field("tags", testCase.tags().isEmpty() ? Value.MISSING : Value.from(testCase.tags()))
                .field("test", test.toString());
        Fingerprint whole = out.endObject().fingerprintFrom(start);
        out.endObject().newLine();
        return new Fingerprints(test, whole);
    }

    /**
     * What a case shares with its relatives: the name of its cluster, or else its input, context, fixture and answer key.
     * For most cases that is the fingerprint of their {@code test}. A case that has no input has no relatives.
     */
    public static Fingerprint cluster(JsonWriter scratch, Case testCase, Fingerprint test) {
        if (testCase.cluster() != null) {
            return Fingerprint.of(
                    Value.object().put("cluster", testCase.cluster()).build());
        } else if (testCase.question().isAbsent()) {
            return Fingerprint.of(Value.of(testCase.id()));
        } else if (testCase.graders().isEmpty()
                && testCase.script().isEmpty()
                && testCase.setup().toValue().isMissing()) {
            return test;
        }
        return writeTest(
                scratch.clear(),
                testCase,
                List.of(),
                testCase.script().isEmpty() ? Value.MISSING : testCase.question(),
                new CaseSetup(testCase.setup().fixture(), CaseSetup.NONE.permissions(), List.of()));
    }

    private static Fingerprint writeTest(
            JsonWriter out, Case testCase, List<Spec> graders, Value script, CaseSetup setup) {
        int start = out.size();
        out.beginObject()
                .field("attachments", testCase.task().attachmentsValue())
                .field("context", given(testCase.context()))
                .field("expected", given(testCase.expected()));
        if (!graders.isEmpty()) {
            out.field("graders", Values.list(graders, Spec::value));
        }
        return out.field("input", given(testCase.task().input()))
                .field("script", script)
                .field("setup", setup.toValue())
                .endObject()
                .fingerprintFrom(start);
    }

    /** A case as a row of a case file, which names its attachments as files in the folder {@link Attachments#FOLDER}. */
    public static Value flat(Case testCase) {
        Value.Builder row = Value.object()
                .put("id", testCase.id())
                .put(
                        "input",
                        testCase.script().turns().isEmpty()
                                ? given(testCase.task().input())
                                : Value.MISSING)
                .put(
                        "attachments",
                        Values.unlessEmpty(
                                testCase.task().attachments(),
                                each -> Value.of(Attachments.FOLDER + "/" + each.fileName())))
                .put("expected", given(testCase.expected()))
                .put("context", given(testCase.context()))
                .put("metadata", given(testCase.metadata()))
                .put("tags", Values.unlessEmpty(testCase.tags(), Value::of))
                .put("critical", Values.flag(testCase.critical()))
                .put("cluster", testCase.cluster())
                .put("graders", Values.unlessEmpty(testCase.graders(), Spec::value))
                .put("reference", given(testCase.reference()))
                .put("bad", Values.unlessEmpty(testCase.bad(), Function.identity()));
        testCase.script().toValue().fields().forEach(row::put);
        governance(testCase.governance()).fields().forEach(row::put);
        testCase.setup().toValue().fields().forEach(row::put);
        return row.build();
    }

    /** {@code contents} finds an attachment's content by its digest. */
    static Case read(Value row, Function<String, Attachment.Content> contents) {
        Value test = row.get("test");
        Value about = row.get("case");
        return new Case(
                Records.text(about, "id"),
                new Task(
                        test.get("input"),
                        Values.readList(test.get("attachments"), each -> Attachment.from(each, contents))),
                test.get("expected"),
                test.get("context"),
                about.get("metadata"),
                Records.texts(about.get("tags")),
                about.get("critical").isTrue(),
                Spec.of(test.get("graders"), Location.NONE).oneOrMany(),
                about.get("reference"),
                about.get("bad").items(),
                readGovernance(about.get("governance")),
                CaseSetup.from(test.get("setup")),
                Script.from(test.get("script")),
                Records.optionalText(about, "cluster"));
    }

    /** The digests of a stored case's attachments. */
    static List<String> attachmentsOf(Value row) {
        return Values.readList(row.get("test").get("attachments"), each -> Records.text(each, "sha256"));
    }

    /** Drops a null field, so that it hashes like a missing one. */
    private static Value given(Value field) {
        return field.isAbsent() ? Value.MISSING : field;
    }

    private static Value governance(Governance record) {
        if (record.isEmpty()) {
            return Value.MISSING;
        }
        return Value.object()
                .put("scenario", record.scenario())
                .put("origin", record.origin())
                .put("owner", record.owner())
                .put("sensitivity", record.sensitivity())
                .put("added_reason", record.addedReason())
                .put("review_date", Objects.toString(record.reviewDate(), null))
                .put("retired", record.retired())
                .put(AcceptedFindings.KEY, record.accepted().toValue())
                .build();
    }

    private static Governance readGovernance(Value record) {
        String reviewDate = Records.optionalText(record, "review_date");
        return new Governance(
                Records.optionalText(record, "scenario"),
                Records.optionalText(record, "origin"),
                Records.optionalText(record, "owner"),
                Records.optionalText(record, "sensitivity"),
                Records.optionalText(record, "added_reason"),
                reviewDate == null ? null : LocalDate.parse(reviewDate),
                Records.optionalText(record, "retired"),
                AcceptedFindings.from(record.get(AcceptedFindings.KEY)));
    }
}
