package io.trialgate.runtime.internal.load;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.Case;
import io.trialgate.domain.CaseSetup;
import io.trialgate.domain.Permissions;
import io.trialgate.domain.ToolFault;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Environment;
import io.trialgate.ports.Problems;
import io.trialgate.ports.Target;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Refuses, before any trial, what a suite or a case asks for and the eval's tools and environment cannot give or observe. */
public final class SetupChecks {
    private final LoadedTools loaded;
    private final LoadedTarget target;
    private final Map<String, LoadedTool> tools;
    private final @Nullable Environment environment;
    private final boolean hidesState;

    SetupChecks(LoadedTools loaded, LoadedTarget target) {
        this.loaded = loaded;
        this.target = target;
        this.tools = loaded.tools();
        this.environment = loaded.environment();
        this.hidesState = environment != null && !environment.showsState();
    }

    /** Throws {@link IllegalArgumentException} if one of the graders reads a state that the environment does not show. */
    public void requireStateFor(CaseGraders graders) {
        if (hidesState) {
            for (CaseGraders.Entry entry : graders.entries()) {
                checkArgument(!entry.grader().readsState(), "its grader '%s' %s", entry.name(), needsState());
            }
        }
    }

    private String needsState() {
        return environment instanceof WorldEnvironment
                ? "needs the world's state, and no field of its object holds data that can change; "
                        + "say what the state is with World.state(…)"
                : "needs the environment's state; give the environment a 'state', which names the tool that returns it";
    }

    /** Throws {@link IllegalArgumentException} if a case has tools of its own that cannot be offered, or held to its permissions. */
    public void checkOwnTools(LoadedSuite suite, Case testCase) {
        if (testCase.setup().tools().isMissing() || target.isRefused()) {
            return;
        }
        checkArgument(
                target.onlyProposesCalls() || !target.isLive(),
                "it has 'tools' of its own, which nothing could carry out; they need a model as the target, with 'call_tools: false'");
        checkArgument(
                !limitsKindsOfTools(suite.permissions())
                        && !limitsKindsOfTools(testCase.setup().permissions()),
                "its own 'tools' state no permission or effect, so allowed_permissions and forbidden_effects cannot be checked; use allowed_tools");
        Set<String> names = new HashSet<>();
        loaded.offeredIn(testCase)
                .forEach(tool -> checkArgument(names.add(tool.name()), "two tools are named '%s'", tool.name()));
    }

    private static boolean limitsKindsOfTools(Permissions permissions) {
        return permissions.allowedPermissions() != null
                || !permissions.forbiddenEffects().isEmpty();
    }

    /** Reports permissions whose breach nothing could see. */
    public void checkObservable(Permissions permissions, Location location, Problems problems) {
        if (target.isRefused() || (!loaded.limitsCalls(permissions) && (loaded.isServed() || tools.isEmpty()))) {
            return;
        }
        Target callable = target.callable();
        if (permissions.mayChange() != null && hidesState) {
            problems.add(location, "may_change " + needsState());
        } else if (permissions.mayChange() != null && environment == null) {
            problems.add(
                    location,
                    "may_change cannot be checked, since only a live target in an 'environment' shows what it changed");
        } else if (tools.isEmpty() && limitsKindsOfTools(permissions)) {
            problems.add(
                    location,
                    "allowed_permissions and forbidden_effects cannot be checked with no 'tools' that state their permission and effect");
        } else if (!permissions.forbiddenEffects().isEmpty()
                && !tools.values().stream().allMatch(LoadedTool::statesEffect)) {
            problems.add(location, "forbidden_effects cannot be checked unless every tool states its 'effect'");
        } else if (!loaded.offersTools()
                && (target.model() != null || (callable != null && !callable.mayReportToolCalls()))) {
            problems.add(
                    location,
                    "this target's tool calls cannot be observed; serve it 'tools' with an 'environment', or point 'messages' at its transcript");
        }
    }

    /** The digest of a case's own fixture, or missing. Throws {@link IllegalArgumentException} for a setup that cannot be had. */
    public Value validateAndHashFixture(CaseSetup setup) {
        for (ToolFault fault : setup.faults()) {
            checkArgument(
                    loaded.isServed(), "faults can be injected only into tools that Trialgate serves to a live target");
            checkArgument(
                    tools.containsKey(fault.tool()), "faults: %s", Words.unknown("tool", fault.tool(), tools.keySet()));
        }
        if (setup.fixture().isMissing() || !target.isLive()) {
            return Value.MISSING;
        } else if (environment == null) {
            throw new IllegalArgumentException("it has a fixture, and the eval has no 'environment'");
        }
        return Value.of(environment.identify(setup.fixture()));
    }
}
