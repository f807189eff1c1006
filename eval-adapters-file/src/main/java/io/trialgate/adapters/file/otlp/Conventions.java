package io.trialgate.adapters.file.otlp;

import com.google.common.primitives.Longs;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.TraceSpan.Activity;
import io.trialgate.ports.TraceSpan.Kind;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the attributes of OpenTelemetry's GenAI conventions, old and new, and of OpenInference say of a span. */
final class Conventions {
    private Conventions() {}

    static Activity ofSpan(Value span, Attributes attributes) {
        Messages messages = new Messages();
        Kind kind = statedKind(attributes);
        if (kind == Kind.TOOL) {
            String name = attributes.text("gen_ai.tool.name", "tool.name");
            return messages.activity(
                    kind, List.of(name.isEmpty() ? span.get("name").text() : name), Value.MISSING);
        } else if (kind == Kind.OTHER) {
            return messages.activity(kind, List.of(), Value.MISSING);
        }
        messages.readAttributes(attributes);
        Messages ofEvents = new Messages();
        span.get("events")
                .items()
                .forEach(event -> ofEvents.readEvent(event.get("name").text(), Attributes.of(event), Value.MISSING));
        messages.fallBackOn(ofEvents);
        if (kind != null && !attributes.get("openinference.span.kind").isMissing()) {
            messages.fallBackOn(Messages.plain(attributes.get("input.value"), attributes.get("output.value")));
        }
        List<String> models = Stream.of(
                        attributes.text("gen_ai.request.model", "llm.model_name"),
                        attributes.text("gen_ai.response.model"))
                .filter(name -> !name.isEmpty())
                .toList();
        Value usage = Value.object()
                .put(
                        "input_tokens",
                        count(attributes.text(
                                "gen_ai.usage.input_tokens", "gen_ai.usage.prompt_tokens", "llm.token_count.prompt")))
                .put(
                        "output_tokens",
                        count(attributes.text(
                                "gen_ai.usage.output_tokens",
                                "gen_ai.usage.completion_tokens",
                                "llm.token_count.completion")))
                .build();
        if (kind == null) {
            kind = models.isEmpty() && usage.fields().isEmpty() && messages.isEmpty() ? Kind.OTHER : Kind.MODEL;
        }
        return messages.activity(kind, models, usage);
    }

    static Activity ofLog(Value log, Attributes attributes) {
        Messages messages = new Messages();
        String name = log.get("eventName").text();
        messages.readEvent(
                name.isEmpty() ? attributes.text("event.name") : name, attributes, Attributes.plain(log.get("body")));
        return messages.activity(messages.isEmpty() ? Kind.OTHER : Kind.EVENT, List.of(), Value.MISSING);
    }

    private static @Nullable Kind statedKind(Attributes attributes) {
        return switch (attributes.text("gen_ai.operation.name", "openinference.span.kind", "llm.request.type")) {
            case "chat", "text_completion", "generate_content", "completion", "LLM" -> Kind.MODEL;
            case "execute_tool", "TOOL" -> Kind.TOOL;
            case "invoke_agent", "invoke_workflow", "AGENT", "CHAIN" -> Kind.AGENT;
            case "embeddings",
                    "embedding",
                    "retrieval",
                    "rerank",
                    "create_agent",
                    "EMBEDDING",
                    "RETRIEVER",
                    "RERANKER",
                    "GUARDRAIL",
                    "EVALUATOR" -> Kind.OTHER;
            default -> null;
        };
    }

    private static Value count(String text) {
        Long count = Longs.tryParse(text);
        return count == null || count < 0 ? Value.MISSING : Value.of(count.longValue());
    }
}
