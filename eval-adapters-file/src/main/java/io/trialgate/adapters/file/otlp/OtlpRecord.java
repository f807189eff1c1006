package io.trialgate.adapters.file.otlp;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.TraceSpan;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;

/** A span or a log record, as OTLP spells it. */
record OtlpRecord(Location location, Value fields, boolean isLog) {
    private static final CharMatcher HEX =
            CharMatcher.anyOf("0123456789abcdefABCDEF").precomputed();
    private static final Set<String> ERROR_CODES = Set.of("2", "STATUS_CODE_ERROR");
    private static final int MAX_ID_LENGTH = 32;

    /** Empty for a log record that belongs to no trace or holds no message. */
    Optional<TraceSpan> toSpan(Attributes resource) {
        Attributes own = Attributes.of(fields);
        String trace = id("traceId", "trace_id");
        String span = id("spanId", "span_id");
        TraceSpan.Activity activity = isLog ? Conventions.ofLog(fields, own) : Conventions.ofSpan(fields, own);
        if (isLog && (trace.isEmpty() || activity.kind() != TraceSpan.Kind.EVENT)) {
            return Optional.empty();
        } else if (!isLog && (trace.isEmpty() || span.isEmpty())) {
            throw new InvalidInputException(location, "a span needs a 'traceId' and a 'spanId'");
        }
        Instant start = isLog
                ? time("timeUnixNano", "observedTimeUnixNano")
                : time("startTimeUnixNano", "start_time_unix_nano");
        return Optional.of(new TraceSpan(
                location,
                trace,
                isLog ? "" : span,
                isLog ? span : id("parentSpanId", "parent_span_id"),
                start,
                isLog ? start : time("endTimeUnixNano", "end_time_unix_nano"),
                resource.text("service.name"),
                hasFailed(fields, own),
                key -> own.get(key).isMissing() ? resource.get(key) : own.get(key),
                activity));
    }

    static boolean hasFailed(Value span, Attributes own) {
        return ERROR_CODES.contains(span.get("status").get("code").text())
                || !own.text("error.type").isEmpty();
    }

    private Value field(String key, String other) {
        return fields.get(key).isAbsent() ? fields.get(other) : fields.get(key);
    }

    /** OTLP asks for hex, but exporters that use protobuf's own JSON write base64. */
    private String id(String key, String other) {
        String id = field(key, other).text();
        if (id.length() <= MAX_ID_LENGTH && HEX.matchesAllOf(id)) {
            return Ascii.toLowerCase(id);
        } else if (id.matches("[A-Za-z0-9+/]{22}==|[A-Za-z0-9+/]{11}=")) {
            return HexFormat.of().formatHex(Base64.getDecoder().decode(id));
        }
        throw new InvalidInputException(location, "'" + key + "' is not an id in hex or base64");
    }

    private Instant time(String key, String other) {
        Value nanos = field(key, other);
        try {
            return Instant.EPOCH.plusNanos(
                    nanos.isAbsent()
                            ? 0
                            : nanos.isNumber() ? nanos.number().longValueExact() : Long.parseLong(nanos.text()));
        } catch (NumberFormatException | ArithmeticException e) {
            throw new InvalidInputException(location, "'" + key + "' is not a whole number of nanoseconds since 1970");
        }
    }
}
