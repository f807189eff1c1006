package io.trialgate.adapters.anthropic;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Finish;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamsTest extends LoopbackProvider {
    private static final String STREAM = "{'stream': true}";
    private static final List<String> EVENTS = """
            {'type': 'message_start', 'message': {'model': 'm-1', 'content': [], 'stop_reason': null, 'usage': \
            {'input_tokens': 1, 'cache_read_input_tokens': 20, 'cache_creation_input_tokens': 300, 'output_tokens': 1}}}
            {'type': 'content_block_start', 'index': 0, 'content_block': {'type': 'thinking', 'thinking': '', 'signature': ''}}
            {'type': 'content_block_delta', 'index': 0, 'delta': {'type': 'thinking_delta', 'thinking': ' Hm. '}}
            {'type': 'content_block_delta', 'index': 0, 'delta': {'type': 'signature_delta', 'signature': 'c2ln+/=='}}
            {'type': 'content_block_stop', 'index': 0}
            {'type': 'ping'}
            {'type': 'content_block_start', 'index': 1, 'content_block': {'type': 'text', 'text': ''}}
            {'type': 'content_block_delta', 'index': 1, 'delta': {'type': 'citations_delta', 'citation': {'url': 'u'}}}
            {'type': 'content_block_delta', 'index': 1, 'delta': {'type': 'text_delta', 'text': 'y'}}
            {'type': 'content_block_delta', 'index': 1, 'delta': {'type': 'text_delta', 'text': 'es'}}
            {'type': 'content_block_start', 'index': 2, 'content_block': {'type': 'tool_use', 'id': 't1', 'name': 'shop_find', 'input': {}}}
            {'type': 'content_block_delta', 'index': 2, 'delta': {'type': 'input_json_delta', 'partial_json': '{\\'q\\': 1'}}
            {'type': 'content_block_delta', 'index': 2, 'delta': {'type': 'input_json_delta', 'partial_json': '.50}'}}
            {'type': 'message_delta', 'delta': {'stop_reason': 'tool_use'}, 'usage': {'input_tokens': null, 'output_tokens': 4}}
            {'type': 'message_stop'}""".lines().toList();

    private static final int LAST_PIECE = 12;
    private static final int STOP_REASON = 13;

    private static String stream(List<String> events) {
        return events.stream().map(event -> "data: " + event + "\n\n").collect(joining());
    }

    /** The events with one replaced by any number of others. */
    private static String replacing(int place, String... others) {
        List<String> events = new ArrayList<>(EVENTS);
        events.remove(place);
        events.addAll(place, List.of(others));
        return stream(events);
    }

    @Test
    void theJoinedReplyEqualsThePlainOne() throws Exception {
        reply(
                message("tool_use", THINKING, "{'type': 'text', 'text': 'yes', 'citations': [{'url': 'u'}]}", CALL),
                stream(EVENTS));
        Model.Reply plain = ask("{}");
        Model.Reply joined = ask(STREAM);
        assertThat(sent().get("stream")).isEqualTo(Value.TRUE);
        assertThat(joined.firstToken()).isNotNull();
        assertThat(joined).isEqualTo(plain.withFirstToken(joined.firstToken()));
    }

    @Test
    void aStreamThatBreaksOffAnywhereIsAnOutage() {
        for (int count = 1; count < EVENTS.size(); count++) {
            reply(stream(EVENTS.subList(0, count)));
            Failure failure = failure(STREAM);
            assertThat(failure.kind()).isEqualTo(Failure.Kind.ENVIRONMENT);
            assertThat(failure.isRetryable()).isTrue();
        }
        assertThat(failure(STREAM).toolCalls()).extracting(ToolCall::name).containsExactly("shop.find");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 6, 10, LAST_PIECE, STOP_REASON})
    void aStreamThatLacksABlockAPieceOfACallOrItsStopReasonIsAnOutage(int lost) {
        reply(replacing(lost));
        assertThat(failure(STREAM).kind()).isEqualTo(Failure.Kind.ENVIRONMENT);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type': 'error', 'error': {'type': 'overloaded_error', 'message': 'Overloaded'}}",
                "{'type': 'error'}",
                "{'type': 'message_start', 'message': {}}",
                "{'type': 'message_stop'}",
                "{'type': 'content_block_delta', 'index': 0, 'delta': {'type': 'text_delta', 'text': 'no'}}",
                "{'type': 'content_block_delta', 'index': 1, 'delta': {'type': 'brand_new', 'text': 'no'}}",
                "{'type': 'content_block_undo', 'index': 1}",
                "not JSON"
            })
    void anErrorOrAnEventThatIsNotUnderstoodIsAnOutageThoughTheStreamEndsWell(String event) {
        reply(replacing(STOP_REASON, event, EVENTS.get(STOP_REASON)));
        assertThat(failure(STREAM).kind()).isEqualTo(Failure.Kind.ENVIRONMENT);
    }

    @Test
    void aNewKindOfEventThatHoldsNoContentIsSkipped() throws Exception {
        reply(replacing(0, EVENTS.get(0), "{'type': 'queue_position', 'place': 3}"));
        assertThat(ask(STREAM).text()).isEqualTo("yes");
    }

    @Test
    void aCallThatALimitCutInTwoIsCutOffAndNotGarbled() throws Exception {
        reply(replacing(LAST_PIECE).replace("'stop_reason': 'tool_use'", "'stop_reason': 'max_tokens'"));
        assertThat(ask(STREAM).finish()).isEqualTo(Finish.CUT_OFF);
    }

    @ParameterizedTest
    @ValueSource(strings = {"max_tokens", "refusal"})
    void aStopReasonThatCutsTheReplyOffCountsWhereverItStands(String reason) throws Exception {
        String whole = EVENTS.get(STOP_REASON);
        String cut = whole.replace("tool_use", reason);
        reply(replacing(STOP_REASON, cut, whole), replacing(STOP_REASON, whole, cut));
        assertThat(ask(STREAM).finish()).isEqualTo(Finish.CUT_OFF);
        assertThat(ask(STREAM).finish()).isEqualTo(Finish.CUT_OFF);
    }

    @Test
    void aPausedStreamGoesOn() throws Exception {
        reply(
                stream(EVENTS)
                        .replace("'type': 'tool_use'", "'type': 'server_tool_use'")
                        .replace("'tool_use'", "'pause_turn'"),
                stream(EVENTS));
        Model.Reply reply = ask(STREAM);
        assertThat(reply.text()).isEqualTo("yes\n\nyes");
        assertThat(reply.firstToken()).isNotNull();
        assertThat(sent().at("/messages/1/content/2/input")).isEqualTo(json("{'q': 1.5}"));
    }
}
