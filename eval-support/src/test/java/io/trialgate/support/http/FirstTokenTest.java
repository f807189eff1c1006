package io.trialgate.support.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.base.Stopwatch;
import com.google.common.base.Ticker;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FirstTokenTest {
    private long now;

    /** Each piece arrives one tick after the last, and the stream ends one tick after them all. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            'a|b', 1
            '| |a|b', 3
            '| ', 3
            '<think>|hm|</think>| |a|b', 5
            '<th|ink>hm</th|ink>a|b', 3
            'hm|</think>|a|b', 3
            '<think>|hm', 3
            '<think>|hm</think>', 3
            'use |<think>x</think>| here', 1
            """)
    void isTheFirstPieceThatAReaderCouldSee(String pieces, long tick) {
        FirstToken first = new FirstToken(Stopwatch.createStarted(new Ticker() {
            @Override
            public long read() {
                return now;
            }
        }));
        for (String piece : Splitter.on('|').split(pieces)) {
            now++;
            first.add(piece);
        }
        now++;
        assertThat(first.time().toNanos()).isEqualTo(tick);
    }
}
