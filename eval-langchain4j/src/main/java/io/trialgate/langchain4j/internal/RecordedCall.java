package io.trialgate.langchain4j.internal;

import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.exception.ToolExecutionException;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.service.memory.ChatMemoryService;
import dev.langchain4j.service.tool.ToolExecutionResult;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.ToolResult;
import io.trialgate.support.json.Json;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An AI service's call of a tool, on its way through the attempt's recorder. The recorder carries only JSON, so the
 * invocation's context reaches the world, and the tool's own result or exception comes back, by way of the thread.
 */
final class RecordedCall {
    private static final ThreadLocal<@Nullable RecordedCall> CURRENT = new ThreadLocal<>();

    private final InvocationContext context;
    private @Nullable ToolExecutionResult result;
    private @Nullable RuntimeException thrown;

    private RecordedCall(InvocationContext context) {
        this.context = context;
    }

    /** Throws if the call fails or is refused, so that the AI service's own error handlers decide what its model is told. */
    static ToolExecutionResult make(Attempt attempt, ToolExecutionRequest request, InvocationContext context) {
        RecordedCall call = new RecordedCall(context);
        RecordedCall outer = CURRENT.get();
        CURRENT.set(call);
        try {
            ToolResult told = attempt.call(request.name(), arguments(request));
            if (told.failed()) {
                throw call.thrown != null ? call.thrown : new ToolExecutionException(told.text());
            }
            return call.result != null
                    ? call.result
                    : ToolExecutionResult.builder().resultText(told.text()).build();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ToolExecutionException(e);
        } finally {
            CURRENT.set(outer);
        }
    }

    /** Runs a world's method. If no AI service made the call, as when a model is the target, the memory id is the default. */
    static ToolExecutionResult runInWorld(Function<InvocationContext, ToolExecutionResult> method) {
        RecordedCall call = CURRENT.get();
        if (call == null) {
            return method.apply(InvocationContext.builder()
                    .chatMemoryId(ChatMemoryService.DEFAULT)
                    .invocationParameters(new InvocationParameters())
                    .build());
        }
        try {
            call.result = method.apply(call.context);
            return call.result;
        } catch (RuntimeException e) {
            call.thrown = e;
            throw e;
        }
    }

    /** To LangChain4j a null argument is one that was left out, and strict models write optional ones so. */
    static Value arguments(ToolExecutionRequest request) {
        String text = Strings.nullToEmpty(request.arguments());
        Value given = Json.parseOrText(text.isBlank() ? "{}" : text);
        return given.isObject() ? Value.from(Maps.filterValues(given.fields(), value -> !value.isAbsent())) : given;
    }
}
