package io.trialgate.support.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.support.http.EventStream.Event;
import java.io.EOFException;
import java.io.StringReader;
import java.net.ProtocolException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventStreamTest {
    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void readsFieldsAndSkipsComments(String lineEnd) throws Exception {
        EventStream stream =
                of("\uFEFF: hello\n\nid: 1\nevent: word\ndata:  a: b\ndata\ndata:c\n\nretry: 5\n\ndata: d\n\n"
                        .replace("\n", lineEnd));
        assertThat(stream.next()).contains(new Event("word", " a: b\n\nc"));
        assertThat(stream.next()).contains(new Event("message", "d"));
        assertThat(stream.next()).isEmpty();
    }

    @Test
    void anEventWithOnlyANameIsReported() throws Exception {
        assertThat(of("event: error\n\n").next()).contains(new Event("error", ""));
    }

    @Test
    void onlyTheEndMarkNeedsNoBlankLine() throws Exception {
        assertThat(of("data: [DONE]").next().orElseThrow().isDone()).isTrue();
        assertThatThrownBy(of("data: a\n")::next).isInstanceOf(EOFException.class);
    }

    @Test
    void aStrayLineIsNotDropped() {
        assertThatThrownBy(of("data: a\nb\n\n")::next).isInstanceOf(ProtocolException.class);
    }

    private static EventStream of(String text) {
        return new EventStream(new StringReader(text));
    }
}
