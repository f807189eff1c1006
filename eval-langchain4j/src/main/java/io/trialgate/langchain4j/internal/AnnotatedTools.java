package io.trialgate.langchain4j.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.exception.LangChain4jException;
import dev.langchain4j.internal.JsonSchemaElementUtils;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolService;
import io.trialgate.domain.value.Value;
import io.trialgate.runtime.Tool;
import io.trialgate.runtime.World;
import io.trialgate.support.json.Json;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The {@code @Tool} methods of a world's objects, found and called as an AI service would. */
public final class AnnotatedTools {
    private AnnotatedTools() {}

    /** The tools in the order of their names, since reflection gives methods in any order. */
    public static <S> Map<Tool, World.Action<S>> find(S world) {
        Map<Tool, World.Action<S>> tools = new LinkedHashMap<>();
        service(world).toolSpecifications().stream()
                .sorted(Comparator.comparing(ToolSpecification::name))
                .forEach(tool -> tools.put(declare(tool), (each, arguments) -> call(each, tool.name(), arguments)));
        checkArgument(!tools.isEmpty(), "the world has no method with LangChain4j's @Tool");
        return tools;
    }

    private static Tool declare(ToolSpecification specification) {
        Tool tool = Tool.write(specification.name(), Strings.nullToEmpty(specification.description()));
        return specification.parameters() == null
                ? tool
                : tool.with("parameters", JsonSchemaElementUtils.toMap(specification.parameters()));
    }

    private static Value call(Object world, String name, Value arguments) throws Exception {
        ToolExecutionRequest request = ToolExecutionRequest.builder()
                .name(name)
                .arguments(Json.write(arguments))
                .build();
        ToolExecutor method = requireNonNull(service(world).toolExecutors().get(name));
        try {
            ToolExecutionResult result =
                    RecordedCall.runInWorld(context -> method.executeWithContext(request, context));
            String text = Strings.nullToEmpty(result.resultText());
            return result.result() == null || result.result() instanceof String
                    ? Value.of(text)
                    : Json.parseOrText(text);
        } catch (LangChain4jException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }

    private static ToolService service(Object world) {
        ToolService service = new ToolService();
        service.tools(world instanceof Collection<?> several ? List.<Object>copyOf(several) : List.of(world));
        return service;
    }
}
