package io.trialgate.langchain4j.internal;

import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import com.google.common.collect.MapMaker;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.tool.ToolProviderRequest;
import dev.langchain4j.service.tool.ToolProviderResult;
import dev.langchain4j.service.tool.ToolService;
import io.trialgate.domain.Response;
import io.trialgate.domain.Task;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import io.trialgate.support.failure.CauseChain;
import io.trialgate.support.failure.Failures;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One attempt of an application: it runs each turn, and refuses what would leave the attempt unobserved or not its own. */
final class ServiceSession implements Target.Session {
    private final Attempt attempt;
    private final MemoryOwners.Owner owner;
    private final Target.Session application;

    /** The eval's own definitions, by identity, since another provider's tool may have the same name. */
    private final Set<ToolSpecification> provided =
            Collections.newSetFromMap(new MapMaker().weakKeys().makeMap());

    private volatile boolean observed;
    private volatile long mostFilesSent;
    private int attachments;

    ServiceSession(Attempt attempt, MemoryOwners memories, ServiceTarget.Application factory) {
        this.attempt = attempt;
        this.owner = memories.new Owner();
        // The application is built within its first turn, so that a service which it calls while starting is observed.
        Supplier<Target.Answerer> application = Suppliers.memoize(() -> factory.open(attempt, this::provideTools));
        Target target = Target.of(task -> {
            Target.Answerer answerer = application.get();
            StreamedReply stream = new StreamedReply();
            return response(answerer.answer(task), stream);
        });
        this.application = task -> target.run(task, attempt);
    }

    @Override
    public Response reply(Task task) throws Failure, InterruptedException {
        attachments += task.attachments().size();
        ServiceTurn turn = ServiceTurn.open(this);
        ServiceTurn outer = ServiceTurn.makeCurrent(turn);
        try {
            return turn.respond(application.reply(task));
        } catch (Failure e) {
            throw turn.cause().orElse(e).withToolCalls(turn.calls());
        } catch (RuntimeException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            throw turn.cause()
                    .or(() -> Failures.ofApplication(e))
                    .orElseGet(() -> Failure.target(CauseChain.of(e).describe()).withCause(e))
                    .withToolCalls(turn.calls());
        } finally {
            turn.close();
            var unused = ServiceTurn.makeCurrent(outer);
        }
    }

    @Override
    public void finish() throws Failure {
        if (!observed) {
            throw Failure.environment("the application called no AI service on the trial's thread, so its tools and "
                            + "its model's replies were not seen; for other code, use Target.of")
                    .withoutRetry();
        } else if (mostFilesSent < attachments) {
            throw Failure.environment("the application did not send the case's attachments to its model; "
                            + "pass it LangChain4j.contents(task)")
                    .withoutRetry();
        }
    }

    Attempt attempt() {
        return attempt;
    }

    void started(ToolService tools, @Nullable ChatMemory memory) throws Failure {
        observed = true;
        if (!attempt.tools().isEmpty() && ToolServices.compensates(tools)) {
            throw Failure.fatal("the application's @CompensateFor methods would run on its real objects; "
                    + "for this eval, build it with compensateOnToolErrors(false). If it has none, "
                    + "this version of LangChain4j is too new for Trialgate to tell");
        }
        if (memory != null) {
            owner.claim(memory);
        }
    }

    void sending(ChatRequest request) throws Failure {
        owner.sending(request.messages());
        long files = request.messages().stream()
                .flatMap(message -> message instanceof UserMessage user ? user.contents().stream() : Stream.empty())
                .filter(content -> !(content instanceof TextContent))
                .count();
        mostFilesSent = Math.max(mostFilesSent, files);
        List<String> served = attempt.tools().stream().map(Model.Tool::name).toList();
        for (ToolSpecification tool : served.isEmpty() ? List.<ToolSpecification>of() : request.toolSpecifications()) {
            if (!served.contains(tool.name())) {
                throw Failure.fatal("the application has the tool '" + tool.name()
                        + "', which the eval lacks; add its object to LangChain4j.world");
            }
        }
    }

    /** Checks all that a provider gives, since a service also runs tools that its request does not list. */
    void provided(Set<ToolSpecification> tools) throws Failure {
        for (ToolSpecification tool : tools) {
            if (!attempt.tools().isEmpty() && !provided.contains(tool)) {
                throw Failure.fatal("the application has '" + tool.name() + "' from its own ToolProvider, whose calls "
                        + "would be real and unrecorded; give it the provider that LangChain4j.agent offers");
            }
        }
    }

    private ToolProviderResult provideTools(ToolProviderRequest request) {
        ToolProviderResult.Builder tools = ToolProviderResult.builder();
        for (Model.Tool tool : attempt.tools()) {
            ToolSpecification specification = Schemas.specification(tool);
            provided.add(specification);
            tools.add(specification, ObservedServices.routed((call, memoryId) -> {
                throw new IllegalStateException("the eval's tools can be called only by an AI service, during a trial");
            }));
        }
        return tools.build();
    }

    /** The output within whatever an AI service's method returns. */
    private static Response response(@Nullable Object answer, StreamedReply stream) throws InterruptedException {
        if (answer instanceof TokenStream tokens) {
            tokens.onPartialResponse(stream::onPartialResponse)
                    .onCompleteResponse(stream::onCompleteResponse)
                    .onError(stream::onError)
                    .start();
            ChatResponse last = stream.await();
            return response(stream.text().isEmpty() ? last : stream.text(), stream)
                    .withFirstToken(stream.firstToken());
        } else if (answer instanceof Result<?> result) {
            // A tool that returns immediately leaves no content, and its own result is the answer.
            return result.content() == null && result.finishReason() == FinishReason.TOOL_EXECUTION
                    ? Response.of(Objects.requireNonNull(Iterables.getLast(result.toolExecutions()))
                            .result())
                    : response(result.content(), stream);
        } else if (answer instanceof ChatResponse chat) {
            return response(chat.aiMessage(), stream);
        } else if (answer instanceof dev.langchain4j.model.output.Response<?> older) {
            return response(older.content(), stream);
        } else if (answer instanceof AiMessage message) {
            return Response.of(Strings.nullToEmpty(message.text()));
        }
        return answer instanceof Response whole ? whole : Response.of(answer);
    }
}
