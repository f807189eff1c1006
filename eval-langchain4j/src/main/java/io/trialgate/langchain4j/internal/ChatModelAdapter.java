package io.trialgate.langchain4j.internal;

import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.support.failure.BlockingCalls;
import java.util.EnumSet;
import java.util.Set;

/** A LangChain4j chat model, streaming or not, behind the model port. */
public final class ChatModelAdapter implements Model {
    private final Sender sender;
    private final boolean takesSchema;
    private final boolean streams;

    private interface Sender {
        Reply send(ChatRequest request) throws Failure, InterruptedException;
    }

    private ChatModelAdapter(Sender sender, Set<Capability> capabilities, boolean streams) {
        this.sender = sender;
        this.takesSchema = capabilities.contains(Capability.RESPONSE_FORMAT_JSON_SCHEMA);
        this.streams = streams;
    }

    public static Model of(ChatModel model) {
        Sender sender = request ->
                ChatReplies.read(model.chat(request), request.messages().size());
        return new ChatModelAdapter(sender, model.supportedCapabilities(), false);
    }

    public static Model streaming(StreamingChatModel model) {
        Sender sender = request -> {
            StreamedReply stream = new StreamedReply();
            model.chat(request, stream);
            return ChatReplies.read(stream.await(), request.messages().size()).withFirstToken(stream.firstToken());
        };
        return new ChatModelAdapter(sender, model.supportedCapabilities(), true);
    }

    @Override
    public Reply complete(Request request) throws Failure, InterruptedException {
        return BlockingCalls.run(() -> sender.send(chatRequest(request)));
    }

    @Override
    public Set<Feature> features() {
        return takesSchema ? EnumSet.allOf(Feature.class) : EnumSet.complementOf(EnumSet.of(Feature.FORMAT));
    }

    @Override
    public boolean mayStream() {
        return streams;
    }

    private ChatRequest chatRequest(Request request) throws Failure {
        ChatRequest.Builder chat = ChatRequest.builder()
                .messages(ChatMessages.of(request.messages()))
                .toolSpecifications(
                        request.tools().stream().map(Schemas::specification).toList());
        Format format = request.format();
        if (format != null && takesSchema) {
            chat.responseFormat(ResponseFormat.builder()
                    .type(ResponseFormatType.JSON)
                    .jsonSchema(JsonSchema.builder()
                            .name(format.name())
                            .rootElement(Schemas.element(format.schema()))
                            .build())
                    .build());
        }
        return chat.build();
    }
}
