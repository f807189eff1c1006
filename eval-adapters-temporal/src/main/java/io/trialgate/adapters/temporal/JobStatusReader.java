package io.trialgate.adapters.temporal;

import io.temporal.api.common.v1.Payload;
import io.temporal.api.enums.v1.PendingActivityState;
import io.temporal.api.enums.v1.PendingWorkflowTaskState;
import io.temporal.api.workflow.v1.PendingActivityInfo;
import io.temporal.api.workflow.v1.WorkflowExecutionInfo;
import io.temporal.api.workflowservice.v1.DescribeWorkflowExecutionResponse;
import io.temporal.common.converter.DefaultDataConverter;
import io.trialgate.ports.TrialExecutor;
import org.jspecify.annotations.Nullable;

/** Reads a job's status from Temporal's description of its workflow. */
final class JobStatusReader {
    private JobStatusReader() {}

    static TrialExecutor.Standing of(DescribeWorkflowExecutionResponse workflow) {
        WorkflowExecutionInfo info = workflow.getWorkflowExecutionInfo();
        Payload memo = info.getMemo().getFieldsMap().get(Protocol.DONE);
        long done = memo == null ? 0 : DefaultDataConverter.STANDARD_INSTANCE.fromPayload(memo, Long.class, Long.class);
        return switch (info.getStatus()) {
            case WORKFLOW_EXECUTION_STATUS_RUNNING, WORKFLOW_EXECUTION_STATUS_CONTINUED_AS_NEW ->
                new TrialExecutor.Standing(false, done, lastFailure(workflow));
            default -> new TrialExecutor.Standing(true, done, null);
        };
    }

    /** True if no worker has started any of the workflow's pending tasks. */
    static boolean isWaitingForWorker(DescribeWorkflowExecutionResponse workflow) {
        return workflow.getPendingWorkflowTask().getState()
                        != PendingWorkflowTaskState.PENDING_WORKFLOW_TASK_STATE_STARTED
                && workflow.getPendingActivitiesList().stream()
                        .noneMatch(step -> step.getState() == PendingActivityState.PENDING_ACTIVITY_STATE_STARTED);
    }

    private static @Nullable String lastFailure(DescribeWorkflowExecutionResponse workflow) {
        return workflow.getPendingActivitiesList().stream()
                .filter(PendingActivityInfo::hasLastFailure)
                .map(PendingActivityInfo::getLastFailure)
                .map(failure -> failure.hasTimeoutFailureInfo()
                        ? "a worker fell silent, so its work is handed out again"
                        : failure.getMessage())
                .findFirst()
                .orElse(null);
    }
}
