package io.trialgate.langchain4j;

import static io.trialgate.Evals.*;
import static io.trialgate.langchain4j.Trials.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.internal.JsonSchemaElementUtils;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.TokenUsage;
import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.Usage;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Model;
import io.trialgate.support.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChatModelTest {
    private final List<ChatRequest> requests = new ArrayList<>();

    @Test
    void thinkingAndAttributesComeBackAlsoFromTheCache() throws Exception {
        AiMessage signed = AiMessage.builder()
                .text("Yes.")
                .thinking("Hm.")
                .attributes(Map.of("signature", "{c2ln", "redacted", List.of("a", "b")))
                .build();
        Model model = recording(signed);

        Model.Reply reply = model.complete(Model.Request.of(List.of(Message.of(Role.USER, "Well?"))));
        var unused = model.complete(
                Model.Request.of(List.of(Message.from(reply.message().toValue()))));

        assertThat(reply.text()).isEqualTo("Yes.");
        assertThat(reply.reasoning()).isEqualTo("Hm.");
        assertThat(reply.revision()).isEqualTo("fake-1");
        assertThat(requests.get(1).messages()).containsExactly(signed);
    }

    @Test
    void aFormatIsDeclaredAndSentOnlyWhereItIsSupported() throws Exception {
        Model model = recording(AiMessage.from("{}"));
        Model.Format format = new Model.Format("verdict", Value.from(Map.of("type", "object")));

        var unused = model.complete(new Model.Request(List.of(Message.of(Role.USER, "Well?")), List.of(), format));

        assertThat(model.features()).doesNotContain(Model.Feature.FORMAT);
        assertThat(requests.get(0).responseFormat()).isNull();
    }

    @Test
    void aSchemaLosesNoKeyword() throws Exception {
        Value schema = Json.parse("""
                {"type": "object", "required": ["n"], "properties": {
                  "n": {"type": "integer", "minimum": 1},
                  "sizes": {"type": "array", "description": "Sizes.", "items": {"type": "string", "enum": ["S", "L"]}}}}""");
        Model.Tool tool = new Model.Tool("order", "Order.", schema);

        var unused = recording(AiMessage.from("ok"))
                .complete(new Model.Request(List.of(Message.of(Role.USER, "Go.")), List.of(tool), null));

        assertThat(Value.from(JsonSchemaElementUtils.toMap(
                        requests.get(0).toolSpecifications().get(0).parameters())))
                .isEqualTo(schema);
    }

    @Test
    void whatCannotBeSentIsNotLeftOut() {
        for (Object message : List.of(
                Map.of("role", "narrator", "content", "Once."),
                Map.of("role", "user", "content", List.of(Map.of("type", "input_audio"))))) {
            Model.Request request = Model.Request.of(List.of(Message.from(Value.from(message))));

            assertThatThrownBy(() -> recording(AiMessage.from("ok")).complete(request))
                    .hasMessageContaining("LangChain4j cannot send");
        }
    }

    @Test
    void tokensThatAProviderCountsApartAreAdded() throws Exception {
        ChatModel caching = new ChatModel() {
            @Override
            public ChatResponse doChat(ChatRequest request) {
                return ChatResponse.builder()
                        .aiMessage(AiMessage.from("ok"))
                        .finishReason(FinishReason.STOP)
                        .tokenUsage(new CachingUsage())
                        .build();
            }
        };

        assertThat(LangChain4j.model(caching)
                        .complete(Model.Request.of(List.of(Message.of(Role.USER, "Go."))))
                        .usage())
                .isEqualTo(new Usage(130, 100, 20, 2, null, null));
    }

    /** It has the accessors of Anthropic's. */
    public static final class CachingUsage extends TokenUsage {
        CachingUsage() {
            super(10, 2);
        }

        public int cacheReadInputTokens() {
            return 100;
        }

        public int cacheCreationInputTokens() {
            return 20;
        }
    }

    @Test
    void aStreamingModelIsTimed() {
        Model model = LangChain4j.streamingModel(FakeModel.saying("At nine.").streaming());

        TrialRecord trial =
                only(eval("test").target(model, identity("model", "fake")).suite(asking("When?", "nine")));

        assertThat(trial.status()).isEqualTo(Status.PASSED);
        assertThat(trial.trial().effort().firstTokenMillis()).isNotNegative();
    }

    private Model recording(AiMessage reply) {
        return LangChain4j.model(FakeModel.of(request -> {
            requests.add(request);
            return reply;
        }));
    }
}
