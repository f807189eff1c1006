package io.trialgate.springai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Finish;
import io.trialgate.domain.message.Message;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;

/** The forms of response that providers other than OpenAI give. */
class ReplyReaderTest {
    @Test
    void thoughtsAndFurtherChoicesAreNotTheAnswer() throws Failure {
        Model.Reply reply = read(
                false,
                generation("Hm.", Map.of("isThought", true)),
                generation("It is ", Map.of()),
                generation("four.", Map.of("candidateIndex", 0)),
                generation("Five.", Map.of("candidateIndex", 1)));
        assertThat(reply.text()).isEqualTo("It is four.");
        assertThat(reply.reasoning()).isEqualTo("Hm.");
        assertThat(reply.usage()).isNull();
    }

    @Test
    void signaturesComeBackAsBytesFromAStoredMessage() throws Failure {
        byte[] signature = {0, -1, 7};
        Model.Reply reply = read(false, generation("Four.", Map.of("thoughtSignatures", List.of(signature))));
        Map<String, Object> sent = SpringMessages.of(
                        List.of(Message.from(reply.message().toValue())))
                .get(0)
                .getMetadata();
        assertThat((byte[]) ((List<?>) sent.get("thoughtSignatures")).get(0)).isEqualTo(signature);
    }

    @Test
    void aRefusalIsNoAnswer() throws Failure {
        assertThat(read(false, generation("", Map.of("refusal", "I cannot."))).finish())
                .isEqualTo(Finish.REFUSED);
    }

    @Test
    void anEmptyResponseAndAStreamThatBreaksOffAreOutages() {
        assertThatThrownBy(() -> read(false)).hasMessageContaining("empty");
        assertThatThrownBy(() -> read(true, generation("It is", Map.of())))
                .hasMessageContaining("no known finish reason");
    }

    @Test
    void aModelWithPlainOptionsDeclaresNeitherToolsNorAFormat() {
        ChatModel plain = prompt -> new ChatResponse(List.of(generation("Four.", Map.of())));
        assertThat(SpringAi.model(plain).features())
                .isNotEmpty()
                .doesNotContain(Model.Feature.TOOLS, Model.Feature.FORMAT);
    }

    private static Model.Reply read(boolean streamed, Generation... generations) throws Failure {
        ReplyReader reader = new ReplyReader(streamed);
        reader.add(new ChatResponse(List.of(generations)));
        return reader.reply(1);
    }

    private static Generation generation(String text, Map<String, Object> metadata) {
        return new Generation(
                AssistantMessage.builder().content(text).properties(metadata).build());
    }
}
