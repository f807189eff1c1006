package io.trialgate.support.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import io.trialgate.domain.value.Value;
import io.trialgate.support.io.MemoryClaim;
import io.trialgate.support.io.OutputBuffer;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpResponse;
import org.jspecify.annotations.Nullable;

/** What a server replied to {@link HttpEndpoint#post}. */
public final class HttpReply {
    /** The limit on the size of a body. */
    public static final int MAX_MEGABYTES = 8;

    static final int MAX_SIZE = MAX_MEGABYTES << 20;
    private static final int MAX_EXCERPT_LENGTH = 400;
    static final int SMALL = OutputBuffer.SMALL;
    private static final Duration MAX_WAIT = Duration.ofDays(36_500);

    private final ClassicHttpResponse response;
    private final byte[] body;
    private final boolean tooLarge;
    private final Value joined;
    private final @Nullable Duration firstToken;

    private HttpReply(
            ClassicHttpResponse response, byte[] body, boolean tooLarge, Value joined, @Nullable Duration firstToken) {
        this.response = response;
        this.body = body;
        this.tooLarge = tooLarge;
        this.joined = joined;
        this.firstToken = firstToken;
    }

    /** A reply that another client received. */
    public static HttpReply of(int status, Map<String, String> headers, String body) {
        ClassicHttpResponse response = new BasicClassicHttpResponse(status);
        headers.forEach(response::setHeader);
        response.removeHeaders("content-type");
        return of(response, body.getBytes(UTF_8));
    }

    static HttpReply of(ClassicHttpResponse response, byte[] body) {
        boolean tooLarge = body.length > MAX_SIZE;
        return new HttpReply(
                response, tooLarge ? Arrays.copyOf(body, MAX_EXCERPT_LENGTH + 1) : body, tooLarge, Value.MISSING, null);
    }

    HttpReply streamed(Value joined, Duration firstToken) {
        return new HttpReply(response, body, false, joined, firstToken);
    }

    HttpReply tooLarge() {
        return new HttpReply(response, body, true, Value.MISSING, null);
    }

    static HttpReply read(ClassicHttpResponse response) throws IOException, InterruptedException {
        return of(response, readBody(content(response)));
    }

    static InputStream content(ClassicHttpResponse response) throws IOException {
        HttpEntity entity = response.getEntity();
        return entity == null ? InputStream.nullInputStream() : entity.getContent();
    }

    /** Reads to the end, or to a little past the limit. */
    static byte[] readBody(InputStream content) throws IOException, InterruptedException {
        byte[] start = content.readNBytes(SMALL);
        if (start.length < SMALL) {
            return start;
        }
        try (OutputBuffer body = new OutputBuffer()) {
            for (byte[] chunk = start; chunk.length > 0; chunk = content.readNBytes(SMALL)) {
                body.write(chunk, 0, chunk.length);
                if (body.size() > MAX_SIZE) {
                    break;
                }
            }
            return body.take(MemoryClaim.current());
        }
    }

    public int status() {
        return response.getCode();
    }

    public boolean isSuccess() {
        return status() / 100 == 2;
    }

    /** Whether the body went past the limit; only its start is then kept. */
    public boolean isTooLarge() {
        return tooLarge;
    }

    /** The header's value; empty if there is none. */
    public String header(String name) {
        Header header = response.getFirstHeader(name);
        return header == null ? "" : header.getValue().strip();
    }

    /** Whether the body is compressed, which was not asked for and is not undone. */
    public boolean isCompressed() {
        String encoding = header("content-encoding");
        return !encoding.isEmpty() && encoding.matches("(?i).*(gzip|deflate|br|zstd|compress).*");
    }

    /**
     * For a stream, the time from sending the request to the first piece of the answer's text, or to the stream's end
     * if it had none. Empty if the reply was no stream.
     */
    public Optional<Duration> firstToken() {
        return Optional.ofNullable(firstToken);
    }

    /** The body in its stated charset, or else UTF-8. For a stream, its joined body. */
    public String text() {
        return firstToken == null ? new String(body, charset()) : joined.text();
    }

    Charset charset() {
        return ContentType.getCharset(ContentType.parseLenient(header("content-type")), UTF_8);
    }

    /** The body as JSON; missing if it is not JSON. For a stream, its joined body. */
    public Value json() {
        if (firstToken != null) {
            return joined;
        }
        try {
            return tooLarge ? Value.MISSING : Json.parse(body);
        } catch (Json.MalformedException e) {
            return Value.MISSING;
        }
    }

    /** The wait that the server asked for, by {@code retry-after-ms} or {@code Retry-After}; zero if none. */
    public Duration retryAfter() {
        Double millis = Doubles.tryParse(header("retry-after-ms"));
        Double seconds = Doubles.tryParse(header("retry-after"));
        if (millis != null || seconds != null) {
            return waitOf(millis != null ? millis : requireNonNull(seconds) * 1000);
        }
        Instant until = DateUtils.parseStandardDate(header("retry-after"));
        if (until == null) {
            return Duration.ZERO;
        }
        // The server's own clock is the one that the date was read from.
        Instant now = requireNonNullElse(DateUtils.parseStandardDate(header("date")), Instant.now());
        return waitOf((double) Duration.between(now, until).toMillis());
    }

    /** The start of a server's text on one line. It is cut between words, as half a secret would not be removed. */
    public static String excerpt(String said) {
        String text = said.strip();
        if (text.length() > MAX_EXCERPT_LENGTH) {
            text = text.substring(0, MAX_EXCERPT_LENGTH).replaceFirst("[^\\s\",<>]*$", "…");
        }
        return text.isEmpty() ? "it is empty" : text.replaceAll("[\\s\\p{Cntrl}]+", " ");
    }

    /** A wait that a server stated, from zero to a century, which keeps sums with it from overflowing. */
    public static Duration waitOf(double millis) {
        return Duration.ofMillis(Longs.constrainToRange((long) Math.ceil(millis), 0, MAX_WAIT.toMillis()));
    }
}
