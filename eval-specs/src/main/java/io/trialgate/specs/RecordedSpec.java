package io.trialgate.specs;

import io.trialgate.domain.value.Spec;
import java.util.stream.Stream;

/** Says where recorded responses are. A source is a column or a JSON Pointer, and several columns make an object. */
public final class RecordedSpec extends TargetSpec<RecordedSpec> {
    RecordedSpec(Spec keys) {
        super(keys, RecordedSpec::new);
    }

    /**
     * A file of responses, or {@code classpath:NAME}, joined to the cases by id. By default they are in the cases'
     * rows.
     */
    public RecordedSpec file(String path) {
        return with("file", path);
    }

    /** The source of the output. */
    public RecordedSpec outputFrom(String source, String... more) {
        return from("output", source, more);
    }

    /** The source of the transcript. */
    public RecordedSpec messagesFrom(String source) {
        return with("messages", source);
    }

    /** The source of what was looked up. */
    public RecordedSpec retrievedFrom(String source, String... more) {
        return from("retrieved", source, more);
    }

    /** The source of the tokens and the cost. */
    public RecordedSpec usageFrom(String source, String... more) {
        return from("usage", source, more);
    }

    /** The source of anything else to grade. */
    public RecordedSpec detailsFrom(String source, String... more) {
        return from("details", source, more);
    }

    /** The source of the time taken, in milliseconds. */
    public RecordedSpec latencyFrom(String source) {
        return with("latency_ms", source);
    }

    /** The source of the time to the first token, in milliseconds. By default it is not read. */
    public RecordedSpec firstTokenFrom(String source) {
        return with("ttft_ms", source);
    }

    /** The source that orders the rows of one id as its trials. */
    public RecordedSpec trialFrom(String source) {
        return with("trial", source);
    }

    /** A pattern that marks a tool's result in the transcript as failed. */
    public RecordedSpec toolError(String pattern) {
        return with("tool_error", pattern);
    }

    private RecordedSpec from(String key, String source, String... more) {
        return with(
                key,
                more.length == 0
                        ? source
                        : Stream.concat(Stream.of(source), Stream.of(more)).toList());
    }
}
