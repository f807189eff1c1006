package io.trialgate.adapters.file.otlp;

import com.google.common.base.Ascii;
import com.google.common.primitives.Longs;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.TraceSpan.Activity;
import io.trialgate.ports.TraceSpan.Kind;
import io.trialgate.support.transcript.Usages;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Interprets a span's attributes by OpenTelemetry's GenAI conventions, old and new, and by those of OpenInference, Spring AI, OpenLLMetry, Vercel's AI SDK, Langfuse and MLflow. */
final class Conventions {
    private static final List<String> KIND = List.of(
            "gen_ai.operation.name",
            "openinference.span.kind",
            "llm.request.type",
            "spring.ai.kind",
            "traceloop.span.kind",
            "ai.operationId",
            "langfuse.observation.type",
            "mlflow.spanType");
    private static final String[] TOOL_NAME = {
        "gen_ai.tool.name", "tool.name", "spring.ai.tool.definition.name", "traceloop.entity.name", "ai.toolCall.name"
    };
    private static final String[] MODEL = {
        "gen_ai.request.model", "llm.model_name", "ai.model.id", "langfuse.observation.model.name", "mlflow.llm.model"
    };
    private static final String[] INPUT_TOKENS = {
        "gen_ai.usage.input_tokens",
        "gen_ai.usage.prompt_tokens",
        "llm.token_count.prompt",
        "ai.usage.inputTokens",
        "ai.usage.promptTokens"
    };
    private static final String[] OUTPUT_TOKENS = {
        "gen_ai.usage.output_tokens",
        "gen_ai.usage.completion_tokens",
        "llm.token_count.completion",
        "ai.usage.outputTokens",
        "ai.usage.completionTokens"
    };
    private static final String[] USAGE = {"langfuse.observation.usage_details", "mlflow.chat.tokenUsage"};

    /** The attributes that hold a traced function's arguments. */
    private static final String[] FUNCTION_INPUT = {
        "traceloop.entity.input", "ai.prompt", "langfuse.observation.input", "langfuse.trace.input", "mlflow.spanInputs"
    };

    private static final String[] FUNCTION_OUTPUT = {
        "traceloop.entity.output", "langfuse.observation.output", "langfuse.trace.output", "mlflow.spanOutputs"
    };

    /** The span in which Google's ADK sums up parallel calls, each of which has its own. */
    private static final String ADK_SUMMARY = "(merged tools)";

    private Conventions() {}

    static Activity ofSpan(Value span, Attributes attributes) {
        SpanMessages messages = new SpanMessages();
        Kind kind = statedKind(attributes);
        if (kind == Kind.TOOL) {
            String stated = attributes.text(TOOL_NAME);
            String name = stated.isEmpty() ? span.get("name").text() : stated;
            return messages.activity(
                    kind,
                    List.of(name),
                    Value.MISSING,
                    () -> name.equals(ADK_SUMMARY) ? List.of() : List.of(SpanToolCalls.ofTool(name, span, attributes)));
        } else if (kind == Kind.OTHER) {
            return messages.activity(kind, List.of(), Value.MISSING, List::of);
        }
        messages.readAttributes(attributes);
        SpanMessages ofEvents = new SpanMessages();
        span.get("events")
                .items()
                .forEach(event -> ofEvents.readEvent(event.get("name").text(), Attributes.of(event), Value.MISSING));
        messages.fallBackOn(ofEvents);
        if (kind != null && !attributes.get("openinference.span.kind").isMissing()) {
            messages.fallBackOn(SpanMessages.ofFunction(attributes.get("input.value"), attributes.get("output.value")));
        }
        List<String> models = Stream.of(
                        unquoted(attributes.get(MODEL)).text(), attributes.text("gen_ai.response.model"))
                .filter(name -> !name.isEmpty())
                .toList();
        Value usage = usage(attributes);
        if (kind == null && !(models.isEmpty() && usage.fields().isEmpty() && messages.isEmpty())) {
            kind = Kind.MODEL;
        }
        messages.fallBackOn(SpanMessages.ofFunction(
                unquoted(attributes.get(FUNCTION_INPUT)), unquoted(attributes.get(FUNCTION_OUTPUT))));
        return messages.activity(
                Objects.requireNonNullElse(kind, messages.isEmpty() ? Kind.OTHER : Kind.AGENT),
                models,
                usage,
                kind == Kind.MODEL ? () -> SpanToolCalls.ofModel(attributes) : List::of);
    }

    static Activity ofLog(Value log, Attributes attributes) {
        SpanMessages messages = new SpanMessages();
        String name = log.get("eventName").text();
        messages.readEvent(
                name.isEmpty() ? attributes.text("event.name") : name, attributes, Attributes.plain(log.get("body")));
        return messages.activity(messages.isEmpty() ? Kind.OTHER : Kind.EVENT, List.of(), Value.MISSING, List::of);
    }

    private static @Nullable Kind statedKind(Attributes attributes) {
        return KIND.stream()
                .map(key -> kindNamed(
                        Ascii.toLowerCase(unquoted(attributes.get(key)).text())))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private static @Nullable Kind kindNamed(String name) {
        return switch (name) {
            case "chat", "text_completion", "generate_content", "completion", "llm", "chat_model", "generation" ->
                Kind.MODEL;
            case "execute_tool", "tool", "tool_call", "ai.toolcall" -> Kind.TOOL;
            case "invoke_agent",
                    "invoke_workflow",
                    "agent",
                    "chain",
                    "workflow",
                    "task",
                    "ai.generatetext",
                    "ai.streamtext",
                    "ai.generateobject",
                    "ai.streamobject" -> Kind.AGENT;
            case "embeddings",
                    "embedding",
                    "retrieval",
                    "retriever",
                    "rerank",
                    "reranker",
                    "create_agent",
                    "guardrail",
                    "evaluator",
                    "parser",
                    "ai.embed",
                    "ai.embed.doembed",
                    "ai.embedmany",
                    "ai.embedmany.doembed" -> Kind.OTHER;
            default -> null;
        };
    }

    /** MLflow and OpenLLMetry write even a plain text as JSON. */
    private static Value unquoted(Value attribute) {
        Value parsed =
                attribute.isText() && attribute.text().startsWith("\"") ? SpanContent.tryParse(attribute) : attribute;
        return parsed.isText() ? parsed : attribute;
    }

    private static Value usage(Attributes attributes) {
        Value.Builder usage = Value.object();
        Value stated = attributes.get(USAGE);
        try {
            Usages.read(stated.isText() ? SpanContent.tryParse(stated) : stated)
                    .ifPresent(read ->
                            usage.put("input_tokens", read.inputTokens()).put("output_tokens", read.outputTokens()));
        } catch (IllegalArgumentException unreadable) {
            // Tokens are only metadata of a case, so they are left out.
        }
        return usage.put("input_tokens", count(attributes.text(INPUT_TOKENS)))
                .put("output_tokens", count(attributes.text(OUTPUT_TOKENS)))
                .build();
    }

    private static Value count(String text) {
        Long count = Longs.tryParse(text);
        return count == null || count < 0 ? Value.MISSING : Value.of(count.longValue());
    }
}
