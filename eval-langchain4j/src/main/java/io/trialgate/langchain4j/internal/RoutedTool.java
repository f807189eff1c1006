package io.trialgate.langchain4j.internal;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;

/** Stands in for a tool of an AI service, so that a call during a trial goes to that trial. */
record RoutedTool(ToolExecutor own) implements ToolExecutor {
    @Override
    public ToolExecutionResult executeWithContext(ToolExecutionRequest request, InvocationContext context) {
        ServiceTurn turn = ObservedServices.turnOf(context);
        return turn == null ? own.executeWithContext(request, context) : turn.callTool(own, request, context);
    }

    @Override
    public String execute(ToolExecutionRequest request, Object memoryId) {
        return own.execute(request, memoryId);
    }
}
