package io.trialgate.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.trialgate.domain.Finish;
import io.trialgate.domain.Usage;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.support.json.Json;
import io.trialgate.testkit.Platform;
import io.trialgate.testkit.contract.Backend.State;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs the model contract against an adapter with one flaw at a time. */
class BrokenModelTest {
    private static final State[] FAILURES =
            EnumSet.complementOf(EnumSet.of(State.ECHOING)).toArray(State[]::new);
    private static final Set<Model.Feature> ALL = EnumSet.allOf(Model.Feature.class);

    /** A mistake, and the duty that must catch it. */
    enum Flaw {
        REASONING_IN_ANSWER("nothing added"),
        NO_SYSTEM("system messages"),
        NO_DEVELOPER("system messages"),
        SYSTEM_AS_USER("system messages"),
        ONE_TEXT("system messages", "the history"),
        ONLY_LAST_MESSAGE("the history", "its own answer"),
        REVERSED("the history"),
        ASSISTANT_AS_USER("the history"),
        NO_SIGNATURE("an answer's signature", "a call's signature"),
        SIGNATURE_LOST_IN_CACHE("an answer's signature", "a call's signature"),
        CHANGED_SIGNATURE("an answer's signature", "a call's signature"),
        NO_TOOLS("offers the tools"),
        NO_PARAMETERS("offers the tools"),
        ONLY_FIRST_CALL("returns calls"),
        OWN_IDS("returns calls"),
        NO_ARGUMENTS("returns calls"),
        CALLS_NOT_SENT_BACK("their results"),
        NO_RESULTS("their results"),
        RESULTS_WITHOUT_IDS("their results"),
        NO_FORMAT("output format"),
        ATTACHMENT_ONLY_NAMED("attachments"),
        NO_USAGE("usage"),
        CACHED_TOKENS_NOT_COUNTED("usage"),
        CUT_OFF_IS_COMPLETE("cut-off"),
        UNKNOWN_IS_COMPLETE("unknown stop reason"),
        CALLS_ARE_COMPLETE("unfinished calls");

        @SuppressWarnings("ImmutableEnumChecker") // Never changed.
        final String[] duties;

        Flaw(String... duties) {
            this.duties = duties;
        }
    }

    @Test
    void aSoundAdapterPassesEveryDuty() {
        assertThat(contract(Set.of(), ALL)).hasSize(17);
        assertThat(Platform.run(() -> contract(Set.of(), ALL)).red()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void eachFlawIsCaught(Flaw flaw) {
        Sabotage.isCaught(contract(Set.of(flaw), ALL), flaw.duties);
    }

    @Test
    void onlyWhatIsDeclaredIsChecked() {
        Set<Flaw> flaws =
                Set.of(Flaw.NO_SYSTEM, Flaw.NO_TOOLS, Flaw.NO_FORMAT, Flaw.NO_USAGE, Flaw.CUT_OFF_IS_COMPLETE);
        assertThat(Platform.run(() -> contract(flaws, Set.of(Model.Feature.HISTORY)))
                        .red())
                .isEmpty();
    }

    @Test
    void aStandInThatShowsNoRequestProvesNothing() {
        Stream<DynamicNode> contract = ModelContract.of(backend -> request -> {
            backend.received();
            throw Failure.environment("no");
        });
        Sabotage.isCaught(contract, "cut-off", "unknown stop reason", "unfinished calls", "usage");
    }

    private static Stream<DynamicNode> contract(Set<Flaw> flaws, Set<Model.Feature> features) {
        return ModelContract.of(backend -> new Adapter(backend, flaws, features), FAILURES);
    }

    /** Speaks a made-up protocol to a stand-in in the same process. */
    private record Adapter(Backend backend, Set<Flaw> flaws, Set<Model.Feature> features) implements Model {
        @Override
        public Reply complete(Request request) throws Failure {
            List<?> tools = Lists.transform(
                    request.tools(),
                    tool -> List.of(tool.name(), tool.description(), has(Flaw.NO_PARAMETERS) ? "" : tool.parameters()));
            ScriptedReply reply = backend.replyTo(Json.write(Value.from(List.of(
                    messages(request.messages()),
                    has(Flaw.NO_TOOLS) ? "" : tools,
                    has(Flaw.NO_FORMAT) || request.format() == null
                            ? ""
                            : request.format().schema()))));
            return new Reply(message(reply), finish(reply), usage(reply), null);
        }

        private Object messages(List<Message> all) {
            if (has(Flaw.ONE_TEXT)) {
                return all.stream().map(Message::text).collect(Collectors.joining("\n\n"));
            }
            return (has(Flaw.REVERSED) ? Lists.reverse(all) : all)
                    .stream()
                            .skip(has(Flaw.ONLY_LAST_MESSAGE) ? all.size() - 1 : 0)
                            .filter(message -> !(has(Flaw.NO_SYSTEM) && message.role() == Role.SYSTEM))
                            .filter(message -> !(has(Flaw.NO_DEVELOPER) && message.role() == Role.DEVELOPER))
                            .map(message -> Map.of(role(message.role()), Lists.transform(message.parts(), this::part)))
                            .toList();
        }

        private Role role(Role role) {
            return (has(Flaw.SYSTEM_AS_USER) && role.isInstruction())
                            || (has(Flaw.ASSISTANT_AS_USER) && role == Role.ASSISTANT)
                    ? Role.USER
                    : role;
        }

        private Object part(Part part) {
            if (part instanceof Part.Text text) {
                return text.text();
            } else if (part instanceof Part.ToolCall call && !has(Flaw.CALLS_NOT_SENT_BACK)) {
                return List.of(call.id(), call.name(), call.argumentsText());
            } else if (part instanceof Part.ToolResult result && !has(Flaw.NO_RESULTS)) {
                return List.of(has(Flaw.RESULTS_WITHOUT_IDS) ? "" : result.callId(), result.text());
            } else if (part instanceof Part.Media media && !has(Flaw.ATTACHMENT_ONLY_NAMED)) {
                return base64(media.attachment());
            }
            return has(Flaw.CHANGED_SIGNATURE)
                    ? part.source().text().replace('+', ' ')
                    : part.source().text();
        }

        private static String base64(Attachment attachment) {
            try {
                return Base64.getEncoder().encodeToString(attachment.bytes());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private Message message(ScriptedReply reply) {
            List<Part> parts = new ArrayList<>();
            parts.add(new Part.Text((has(Flaw.REASONING_IN_ANSWER) ? reply.reasoning() : "") + reply.text()));
            for (ScriptedReply.Call call : reply.calls()) {
                if (parts.size() == 1 || !has(Flaw.ONLY_FIRST_CALL)) {
                    String id = call.id();
                    parts.add(new Part.ToolCall(
                            has(Flaw.OWN_IDS) ? "own_" + parts.size() : id,
                            call.name(),
                            has(Flaw.NO_ARGUMENTS) ? Value.MISSING : call.arguments(),
                            false));
                }
            }
            Value signed = Value.from(Map.of("type", "thinking", "thinking", "", "signature", reply.signature()));
            if (has(Flaw.SIGNATURE_LOST_IN_CACHE)) {
                parts.add(new Part.Reasoning("", signed));
            }
            Message message = new Message(Role.ASSISTANT, null, parts);
            return has(Flaw.NO_SIGNATURE) || has(Flaw.SIGNATURE_LOST_IN_CACHE)
                    ? message
                    : Message.from(message.toValue().toBuilder()
                            .put(Message.PROVIDER_ITEMS, Value.list(List.of(signed)))
                            .build());
        }

        private Finish finish(ScriptedReply reply) throws Failure {
            String reason = reply.stopReason("done", "done", "limit");
            if (reason.equals("limit") && !has(Flaw.CUT_OFF_IS_COMPLETE) && !isExcusedByCalls(reply)) {
                return Finish.CUT_OFF;
            } else if (reason.matches("done|limit") || has(Flaw.UNKNOWN_IS_COMPLETE) || isExcusedByCalls(reply)) {
                return Finish.COMPLETE;
            }
            throw Failure.environment("unknown reason");
        }

        private boolean isExcusedByCalls(ScriptedReply reply) {
            return has(Flaw.CALLS_ARE_COMPLETE) && !reply.calls().isEmpty();
        }

        private Usage usage(ScriptedReply reply) {
            int cached = reply.cachedInputTokens();
            int input = reply.inputTokens() - (has(Flaw.CACHED_TOKENS_NOT_COUNTED) ? cached : 0);
            return has(Flaw.NO_USAGE) ? null : new Usage(input, cached, reply.outputTokens(), null, null);
        }

        private boolean has(Flaw flaw) {
            return flaws.contains(flaw);
        }
    }
}
