package io.trialgate.runtime.internal.load;

import io.trialgate.domain.Case;
import io.trialgate.domain.Effect;
import io.trialgate.domain.Permissions;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Violation;
import io.trialgate.domain.internal.invariant.Invariants;
import io.trialgate.domain.internal.invariant.ToolRule;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Environment;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An eval's tools and its environment, and what they let a run observe. */
public final class LoadedTools {

    private final @Nullable Environment environment;
    private final Value environmentDescription;
    private final Map<String, LoadedTool> tools;
    private final Map<String, ToolRule> rules = new TreeMap<>();
    private final LoadedTarget target;
    private final boolean served;
    private final SetupChecks checks;
    private final EnvironmentLease users;

    /** An environment, and what the manifest says of it. */
    record Described(Environment environment, Value description) {}

    LoadedTools(@Nullable Described described, Map<String, LoadedTool> tools, LoadedTarget target) {
        // A recording happened elsewhere, so for it tools only declare what its calls did.
        this.environment = described == null || !target.isLive() ? null : described.environment;
        this.environmentDescription = described == null || !target.isLive() ? Value.MISSING : described.description;
        this.tools = tools;
        this.target = target;
        tools.forEach((name, tool) -> rules.put(name, tool.rule()));
        boolean answersCalls = target.model() != null
                ? !tools.isEmpty() && !target.onlyProposesCalls()
                : target.isLive()
                        && tools.values().stream()
                                .anyMatch(tool -> !tool.result().isMissing());
        this.served = environment != null || answersCalls;
        this.checks = new SetupChecks(this, target);
        this.users = new EnvironmentLease(environment);
    }

    public SetupChecks checks() {
        return checks;
    }

    public EnvironmentLease users() {
        return users;
    }

    public @Nullable Environment environment() {
        return environment;
    }

    /** Whether calls go through the runtime. Otherwise they are known only from the target's transcript. */
    public boolean isServed() {
        return served;
    }

    public Map<String, LoadedTool> tools() {
        return Collections.unmodifiableMap(tools);
    }

    /** What a target is offered: every tool, allowed or not. */
    public List<Model.Tool> offered() {
        return offersTools() ? tools.values().stream().map(LoadedTool::offer).toList() : List.of();
    }

    /** The same, and then the case's own tools. */
    public List<Model.Tool> offeredIn(Case testCase) {
        return Stream.concat(offered().stream(), CaseTools.read(testCase).stream())
                .toList();
    }

    /** False if the target brings its own tools, if any. */
    public boolean offersTools() {
        return served || target.onlyProposesCalls();
    }

    /** True if one of these calls was a successful one of a tool that ends the conversation. */
    public boolean anyEndsConversation(List<ToolCall> calls) {
        return calls.stream()
                .anyMatch(call -> call.succeeded()
                        && tools.containsKey(call.name())
                        && tools.get(call.name()).endsConversation());
    }

    public Invariants invariants(LoadedSuite suite, Case testCase) {
        return new Invariants(
                rules, List.of(suite.permissions(), testCase.setup().permissions()));
    }

    /** Whether a trial of this case cannot pass unless the target's transcript shows its calls. */
    public boolean needsTranscript(LoadedSuite suite, Case testCase) {
        return !served && limitsCalls(suite, testCase);
    }

    /** Whether this case has an invariant that only the target's calls can show to be kept. */
    public boolean limitsCalls(LoadedSuite suite, Case testCase) {
        return !rules.isEmpty()
                || limitsCalls(suite.permissions())
                || limitsCalls(testCase.setup().permissions());
    }

    /** A sandbox with a list of hosts shows by itself whether the target tried to send. */
    boolean limitsCalls(Permissions permissions) {
        Target callable = target.callable();
        return !permissions.areUnlimited()
                && !(callable != null
                        && callable.reportsRefusedHosts()
                        && permissions.equals(Permissions.UNLIMITED.forbid(Effect.SEND)));
    }

    /** Whether any call of this case's trials could be a violation. */
    public boolean hasInvariants(LoadedSuite suite, Case testCase) {
        return !(rules.isEmpty()
                && suite.permissions().areUnlimited()
                && testCase.setup().permissions().areUnlimited());
    }

    /** The violations in tool calls that the target reported, and that Trialgate did not carry out itself. */
    public List<Violation> violationsInTranscript(
            LoadedSuite suite, Case testCase, List<ToolCall> reported, List<ToolCall> recorded) {
        if (reported.isEmpty()) {
            return List.of();
        }
        // Recorded calls were checked when they were made, and here serve only as approvals.
        Invariants invariants = invariants(suite, testCase);
        recorded.forEach(invariants::recordAllowed);
        return invariants.violationsInTranscript(notServed(reported, recorded));
    }

    /** The reported calls of tools that Trialgate did not serve, such as those built into an agent. */
    public List<ToolCall> notServed(List<ToolCall> reported, List<ToolCall> recorded) {
        Set<String> seen = recorded.stream().map(ToolCall::name).collect(Collectors.toSet());
        return reported.stream()
                .filter(call ->
                        !seen.contains(call.name()) && recorded.stream().noneMatch(made -> isAliasOf(made, call)))
                .toList();
    }

    /** MCP clients put the server's name before a tool's, as in {@code mcp__shop__refund}. */
    private boolean isAliasOf(ToolCall recorded, ToolCall reported) {
        return !tools.containsKey(reported.name())
                && reported.arguments().equals(recorded.arguments())
                && reported.name().matches(".*[_./:-]" + Pattern.quote(recorded.name()));
    }

    /** For the dataset's part of the manifest: the environment and its initial state. */
    public Value describeEnvironment() {
        return environment == null
                ? Value.MISSING
                : environmentDescription.toBuilder()
                        .put("initial_state", environment.identify(Value.MISSING))
                        .build();
    }

    /** For the target's part: the tools as it meets them. */
    public Value describeTools() {
        return offered().isEmpty()
                ? Value.MISSING
                : Value.list(
                        tools.values().stream().map(LoadedTool::description).toList());
    }

    /** For the evaluator's part: what invariants know of the tools. */
    Value describeRules() {
        Value.Builder described = Value.object();
        rules.forEach((name, rule) -> described.put(name, rule.toValue()));
        return rules.isEmpty() ? Value.MISSING : described.build();
    }

    /** Does {@code work}, and closes the environment afterwards unless another run is using it. */
    public <T> T withEnvironment(Supplier<T> work) {
        Runnable release = users.hold();
        try {
            return work.get();
        } finally {
            release.run();
        }
    }
}
