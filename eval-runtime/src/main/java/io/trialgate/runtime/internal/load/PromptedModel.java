package io.trialgate.runtime.internal.load;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.Task;
import io.trialgate.ports.Model;
import io.trialgate.ports.ModelProvider;
import io.trialgate.ports.Options;

/**
 * A model with its chat template: what makes a model a target.
 *
 * @param callsTools false if its first reply ends the trial, and the tool calls in that are not carried out
 */
public record PromptedModel(Model model, ChatTemplate template, int maxTurns, boolean callsTools) {
    static PromptedModel read(Options options, ModelProvider provider) {
        ChatTemplate template = ChatTemplate.read(options);
        return new PromptedModel(
                provider.create(options),
                template,
                options.integer("max_turns", 1, 1000, 25),
                options.flag("call_tools", true));
    }

    /** Throws an {@link IllegalArgumentException} if the model could not be given the task of a turn. */
    void check(Task task, boolean firstTurn) {
        checkArgument(
                task.attachments().isEmpty() || model.features().contains(Model.Feature.ATTACHMENTS),
                "it has attachments, and the adapter of the target's model does not send them");
        template.check(task, firstTurn);
    }
}
