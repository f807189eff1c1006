package io.trialgate.support.http;

import io.trialgate.ports.Failure;
import io.trialgate.support.http.EventStream.Event;
import io.trialgate.support.io.MemoryClaim;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.net.ProtocolException;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hc.core5.http.ClassicHttpResponse;

/**
 * Reads one reply that may be a stream, and gives its events to a joiner as they arrive. A stream never waits for
 * another, as that would distort its times: memory is bounded by ending a stream that finds no room.
 */
final class StreamReader {
    /** The events of a long answer are some fifty times its text. */
    private static final long MAX_BYTES = 512L << 20;

    /** How many reads are searched for a first event, before the rest of the body is read whole. */
    private static final int MAX_PROBES = 32;

    /** The room that streams share for what each holds beyond {@link HttpReply#SMALL}. A character can take six bytes. */
    private static final AtomicLong ROOM = new AtomicLong(
            Math.max(4L * HttpReply.MAX_SIZE, Runtime.getRuntime().maxMemory() / 8));

    private final EventJoiner joiner;
    private final FirstToken firstToken;
    private long received;
    private long sinceEvent;
    private long roomTaken;

    @FunctionalInterface
    private interface Events {
        Optional<Event> next() throws IOException;
    }

    /** Ends the reading of a stream that is past a limit on its own size. */
    private static final class TooLargeException extends IOException {
        private static final long serialVersionUID = 1;
    }

    /** Ends the reading of a stream for which the others have left no room. */
    private static final class NoRoomException extends IOException {
        private static final long serialVersionUID = 1;
    }

    /** The request is sent next, so the time to the first token starts now. */
    StreamReader(EventJoiner joiner) {
        this.joiner = joiner;
        this.firstToken = new FirstToken();
    }

    HttpReply read(ClassicHttpResponse response) throws IOException, Failure, InterruptedException {
        HttpReply head = HttpReply.of(response, new byte[0]);
        InputStream content = HttpReply.content(response);
        if (!head.isSuccess() || head.isCompressed()) {
            return HttpReply.read(response);
        }
        String type = head.header("content-type");
        byte[] start = new byte[0];
        Optional<Framing> framing = Framing.of(type, start);
        for (int probes = 0; framing.isEmpty() && probes < MAX_PROBES && start.length < HttpReply.SMALL; probes++) {
            byte[] more = Arrays.copyOf(start, HttpReply.SMALL);
            int count = content.read(more, start.length, more.length - start.length);
            if (count < 0) {
                return HttpReply.of(response, start);
            }
            start = Arrays.copyOf(more, start.length + count);
            framing = Framing.of(type, start);
        }
        if (framing.isEmpty()) {
            start = HttpReply.readBody(joined(start, content));
            framing = Framing.of(type, start);
        }
        return framing.isEmpty() ? HttpReply.of(response, start) : join(head, framing.get(), joined(start, content));
    }

    private static InputStream joined(byte[] start, InputStream rest) {
        return new SequenceInputStream(new ByteArrayInputStream(start), new FilterInputStream(rest) {
            // A sequence closes each stream at its end, after which the response's could not be asked again.
            @Override
            public void close() {}
        });
    }

    private HttpReply join(HttpReply head, Framing framing, InputStream content) throws IOException, Failure {
        Reader text = new InputStreamReader(counted(content), head.charset());
        Events events = framing == Framing.JSON_LINES ? new JsonLines(text)::next : new EventStream(text)::next;
        try {
            for (Optional<Event> event = events.next(); event.isPresent(); event = events.next()) {
                firstToken.add(joiner.add(event.get()));
                sinceEvent = 0;
                checkSize();
            }
            if (joiner.size() > HttpReply.SMALL) {
                MemoryClaim.current().add(joiner.size());
            }
            return head.streamed(joiner.body(), firstToken.time());
        } catch (TooLargeException e) {
            return head.tooLarge();
        } catch (NoRoomException e) {
            throw Failure.environment("there is no memory for another large stream; lower concurrency, or raise -Xmx");
        } catch (EOFException e) {
            throw EventJoiner.brokeOff(String.valueOf(e.getMessage()));
        } catch (ProtocolException | IllegalArgumentException e) {
            throw joiner.unreadable(String.valueOf(e.getMessage()));
        } finally {
            ROOM.addAndGet(roomTaken);
        }
    }

    /** Counts as it reads, since one line may never end. */
    private InputStream counted(InputStream content) {
        return new FilterInputStream(content) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int count = in.read(bytes, offset, length);
                received += Math.max(0, count);
                sinceEvent += Math.max(0, count);
                checkSize();
                return count;
            }
        };
    }

    private void checkSize() throws IOException {
        long kept = Math.max(joiner.size(), firstToken.size());
        if (received > MAX_BYTES || Math.max(kept, sinceEvent) > HttpReply.MAX_SIZE) {
            throw new TooLargeException();
        }
        long more = kept + sinceEvent - HttpReply.SMALL - roomTaken;
        if (more > 0) {
            if (ROOM.getAndUpdate(room -> room < more ? room : room - more) < more) {
                throw new NoRoomException();
            }
            roomTaken += more;
        }
    }
}
