package io.trialgate.langchain4j.internal;

import com.google.common.collect.MapMaker;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.observability.api.listener.AiServiceStartedListener;
import dev.langchain4j.rag.AugmentationResult;
import dev.langchain4j.rag.RetrievalAugmentor;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.spi.services.AiServiceContextFactory;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Makes the context of every AI service that LangChain4j builds, which is how an application is observed without a change
 * to its code. A service stays as it was built until a trial first calls it. Its models, retriever and tools are then
 * wrapped, and the wrappers still pass on untouched whatever is called outside a trial.
 */
public final class ObservedServices implements AiServiceContextFactory {
    /** Retrievers and tools may run on other threads, and after a timeout. An entry lasts as long as its invocation's id. */
    private static final Map<UUID, ServiceTurn> TURNS =
            new MapMaker().weakKeys().makeMap();

    @Override
    public AiServiceContext create(Class<?> service) {
        Context context = new Context(service);
        AiServiceStartedListener listener = event -> context.started(event.invocationContext());
        context.eventListenerRegistrar.register(listener);
        return context;
    }

    static @Nullable ServiceTurn turnOf(@Nullable InvocationContext invocation) {
        return invocation == null || invocation.invocationId() == null ? null : TURNS.get(invocation.invocationId());
    }

    private static final class Context extends AiServiceContext {
        private boolean wrapped;

        Context(Class<?> service) {
            super(service);
        }

        void started(InvocationContext invocation) {
            ServiceTurn turn = ServiceTurn.current();
            if (turn != null) {
                TURNS.put(invocation.invocationId(), turn);
                wrapOnce();
                turn.started(
                        Set.copyOf(toolService.toolExecutors().keySet()),
                        hasChatMemory() ? chatMemoryService.getChatMemory(invocation.chatMemoryId()) : null);
            }
        }

        private synchronized void wrapOnce() {
            if (wrapped) {
                return;
            }
            wrapped = true;
            toolService.toolExecutors().replaceAll((name, own) -> new RoutedTool(own));
            if (chatModel != null) {
                chatModel = ObservedModel.wrap(ChatModel.class, chatModel);
            }
            if (streamingChatModel != null) {
                streamingChatModel = ObservedModel.wrap(StreamingChatModel.class, streamingChatModel);
            }
            if (retrievalAugmentor != null) {
                retrievalAugmentor = observed(retrievalAugmentor);
            }
        }
    }

    private static RetrievalAugmentor observed(RetrievalAugmentor own) {
        return request -> {
            AugmentationResult result = own.augment(request);
            ServiceTurn turn = turnOf(request.metadata().invocationContext());
            if (turn != null) {
                turn.retrieved(result.contents());
            }
            return result;
        };
    }
}
