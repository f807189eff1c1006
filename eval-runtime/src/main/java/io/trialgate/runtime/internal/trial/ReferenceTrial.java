package io.trialgate.runtime.internal.trial;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.Case;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.internal.health.Control;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Environment;
import io.trialgate.ports.Failure;
import io.trialgate.ports.FinalState;
import io.trialgate.ports.ToolResult;
import io.trialgate.runtime.internal.call.RequestAlarm;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedTool;
import io.trialgate.runtime.internal.load.LoadedTools;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Plays a case's reference calls in a fresh environment, with no permissions or faults, to learn the state that is wanted. */
public final class ReferenceTrial {
    private final LoadedTools tools;
    private final Case testCase;
    private final Duration timeout;

    /** The calls together may take as long as {@code timeout}. */
    ReferenceTrial(LoadedTools tools, Case testCase, Duration timeout) {
        this.tools = tools;
        this.testCase = testCase;
        this.timeout = timeout;
    }

    /** Throws {@link IllegalArgumentException} if it is known without playing it that the reference leads to no state. */
    public static void requirePlayable(LoadedTools tools, Case testCase, CaseGraders graders)
            throws InterruptedException {
        checkArgument(
                graders.entries().stream()
                        .noneMatch(entry ->
                                entry.turn().isPresent() && entry.grader().readsReference()),
                "its reference gives the final state, so a grader of that belongs to the case and not to a turn");
        Environment environment = tools.environment();
        if (environment == null || !environment.showsState()) {
            throw new IllegalArgumentException(
                    "it is graded by the state after its reference, which needs a live target in an 'environment' that shows its state (an mcp environment needs 'state' for that)");
        }
        for (Control.Call call : callsOf(testCase)) {
            LoadedTool tool = tools.tools().get(call.name());
            if (tool == null) {
                throw new IllegalArgumentException("reference: "
                        + Words.unknown("tool", call.name(), tools.tools().keySet()));
            }
            Optional<String> mistake = ToolArguments.validationError(tool, call.arguments());
            checkArgument(mistake.isEmpty(), "reference: in its call of %s, %s", call.name(), mistake.orElse(""));
        }
    }

    /** A trial's state, with this reference's beside it. */
    FinalState beside(FinalState state) {
        return new FinalState() {
            @Override
            public Value state() {
                return state.state();
            }

            @Override
            public Value state(String field) {
                return state.state(field);
            }

            @Override
            public Optional<Path> workdir() {
                return state.workdir();
            }

            @Override
            public Snapshot snapshot() {
                return state.snapshot();
            }

            @Override
            public Snapshot afterReference() throws Failure, InterruptedException {
                return tools.users().referenceStates().of(testCase, ReferenceTrial.this::play);
            }
        };
    }

    private FinalState.Snapshot play() throws Failure, InterruptedException {
        try (ToolDispatcher dispatcher = ToolDispatcher.unrestricted(tools, testCase)) {
            callAll(dispatcher);
            return dispatcher.state().snapshot();
        } catch (Failure failure) {
            // Whatever its kind, it says nothing of the target.
            throw Failure.grader("the reference could not be played: " + failure.getMessage());
        }
    }

    private void callAll(ToolDispatcher dispatcher) throws Failure, InterruptedException {
        RequestAlarm alarm = new RequestAlarm();
        alarm.begin(timeout, () -> {});
        try {
            for (Control.Call call : callsOf(testCase)) {
                ToolResult result = dispatcher.call(call.name(), call.arguments());
                if (result.failed() || dispatcher.failure().isPresent()) {
                    throw dispatcher
                            .failure()
                            .orElseGet(() -> Failure.grader(
                                    new ToolCall(call.name(), call.arguments(), Value.MISSING, false).signature()
                                            + " got " + Words.quote(result.text())));
                }
            }
        } catch (Failure | InterruptedException e) {
            if (alarm.requestTimedOut()) {
                throw Failure.grader("its calls did not end within " + Words.time(timeout));
            }
            throw e;
        } finally {
            alarm.end();
        }
    }

    private static List<Control.Call> callsOf(Case testCase) {
        return ControlReader.reference(testCase, true)
                .map(Control::calls)
                .orElseThrow(
                        () -> new IllegalArgumentException(
                                "it is graded by the state after its reference, so it needs 'reference: [{name: TOOL, arguments: {…}}]', or [] if nothing should change"));
    }
}
