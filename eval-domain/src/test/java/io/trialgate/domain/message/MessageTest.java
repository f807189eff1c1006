package io.trialgate.domain.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Task;
import io.trialgate.domain.value.Value;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MessageTest {
    @Test
    void aChatInputIsTypedAndKeepsWhatIsNotKnown() {
        Value image = Value.from(Map.of("type", "image_url", "image_url", "data:,"));
        Value odd = Value.from(Map.of("type", "odd"));
        Value input = Value.from(List.of(
                Map.of("role", "critic", "content", "Hm.", "mood", 3),
                Map.of("role", "user", "content", List.of(image, odd)),
                Map.of("role", "assistant", "tool_calls", List.of(Map.of("id", "c", "function", Map.of("name", "f")))),
                Map.of("role", "tool", "tool_call_id", "c", "content", 7)));

        List<Message> messages = new Task(input).messages();

        assertThat(Message.toValue(messages)).isEqualTo(input);
        assertThat(messages).map(Message::role).containsExactly(Role.OTHER, Role.USER, Role.ASSISTANT, Role.TOOL);
        assertThat(messages.get(0).roleName()).isEqualTo("critic");
        assertThat(messages)
                .flatMap(Message::parts)
                .containsExactly(
                        new Part.Text("Hm.", Value.of("Hm.")),
                        new Part.Media(image),
                        new Part.Opaque(odd),
                        new Part.ToolCall("c", "f", Value.MISSING, false),
                        new Part.ToolResult("c", "", Value.of(7), false));
    }

    @Test
    void anyOtherInputIsOneMessageFromTheUser() {
        assertThat(new Task(Value.from(List.of(Map.of("role", "user"), 2))).messages())
                .containsExactly(Message.of(Role.USER, "[{\"role\":\"user\"},2]"));
        assertThat(new Task(Value.list(List.of())).messages()).containsExactly(Message.of(Role.USER, "[]"));
    }

    @Test
    void signedThinkingSurvivesTheChatFormAndIsNoPartOfTheText() {
        Value signed = Value.from(Map.of("type", "thinking", "thinking", "hm", "signature", "s"));
        Message written = Message.of(Role.ASSISTANT, new Part.Reasoning("hm", signed), new Part.Text("yes"));

        Message read = Message.from(written.toValue());

        assertThat(read.parts().get(0)).isEqualTo(new Part.Reasoning("hm", signed));
        assertThat(List.of(read.text(), read.reasoning())).containsExactly("yes", "hm");
    }

    @Test
    void aToolsMessageHoldsOneResult() {
        assertThatThrownBy(() -> Message.of(Role.TOOL)).hasMessageContaining("exactly one result");
        assertThatThrownBy(() -> Message.of(Role.TOOL, "text")).hasMessageContaining("tool results");
    }
}
