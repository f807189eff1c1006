package io.trialgate.langchain4j.internal;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.MapMaker;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.observability.api.listener.AiServiceStartedListener;
import dev.langchain4j.rag.AugmentationRequest;
import dev.langchain4j.rag.AugmentationResult;
import dev.langchain4j.rag.RetrievalAugmentor;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolProviderRequest;
import dev.langchain4j.service.tool.ToolProviderResult;
import dev.langchain4j.spi.services.AiServiceContextFactory;
import java.util.Map;
import java.util.Optional;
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

    private static @Nullable ServiceTurn turnOf(@Nullable InvocationContext invocation) {
        return invocation == null || invocation.invocationId() == null ? null : TURNS.get(invocation.invocationId());
    }

    private static final class Context extends AiServiceContext {
        private boolean wrapped;

        Context(Class<?> service) {
            super(service);
        }

        void started(InvocationContext invocation) {
            ServiceTurn turn = ServiceTurn.current();
            if (turn == null) {
                if (ToolServices.hasTools(toolService)) {
                    ServiceTurn.startedElsewhere(aiServiceClass);
                }
                return;
            }
            TURNS.put(invocation.invocationId(), turn);
            wrapOnce();
            turn.started(
                    toolService, hasChatMemory() ? chatMemoryService.getChatMemory(invocation.chatMemoryId()) : null);
        }

        private synchronized void wrapOnce() {
            if (wrapped) {
                return;
            }
            wrapped = true;
            toolService.toolExecutors().replaceAll((name, own) -> routed(own));
            if (chatModel != null) {
                chatModel = ObservedModel.wrap(ChatModel.class, chatModel);
            }
            if (streamingChatModel != null) {
                streamingChatModel = ObservedModel.wrap(StreamingChatModel.class, streamingChatModel);
            }
            if (retrievalAugmentor != null) {
                retrievalAugmentor = observed(retrievalAugmentor);
            }
            ToolServices.wrapProviders(toolService, ObservedServices::checked);
        }
    }

    /** Stands in for a tool, so that a call during a trial goes to that trial. */
    static ToolExecutor routed(ToolExecutor own) {
        return Proxies.wrap(ToolExecutor.class, own, call -> {
            InvocationContext invocation =
                    call.argument(InvocationContext.class).orElse(null);
            ServiceTurn turn = turnOf(invocation);
            if (invocation == null || turn == null) {
                return call.proceed();
            }
            checkState(
                    call.method().getReturnType() == ToolExecutionResult.class,
                    "a trial cannot call tools asynchronously");
            return turn.callTool(own, call.argument(ToolExecutionRequest.class).orElseThrow(), invocation);
        });
    }

    private static ToolProvider checked(ToolProvider own) {
        return Proxies.wrap(ToolProvider.class, own, call -> {
            Object result = call.proceed();
            if (result instanceof ToolProviderResult tools) {
                call.argument(ToolProviderRequest.class)
                        .map(request -> turnOf(request.invocationContext()))
                        .ifPresent(turn -> turn.provided(tools));
            }
            return result;
        });
    }

    private static RetrievalAugmentor observed(RetrievalAugmentor own) {
        return Proxies.wrap(RetrievalAugmentor.class, own, call -> {
            Optional<ServiceTurn> turn = call.argument(AugmentationRequest.class)
                    .map(request -> turnOf(request.metadata().invocationContext()));
            try {
                Object result = call.proceed();
                if (result instanceof AugmentationResult found) {
                    turn.ifPresent(each -> each.retrieved(found.contents()));
                }
                return result;
            } catch (RuntimeException e) {
                turn.ifPresent(each -> each.callFailed(e));
                throw e;
            }
        });
    }
}
