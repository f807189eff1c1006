package io.trialgate.runtime.internal.call;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Judge;
import io.trialgate.ports.Model;
import io.trialgate.ports.Problem;
import java.util.List;

/**
 * A model in any role, with all that {@link ModelCalls} needs to call it.
 *
 * @param description the model and its parameters, as the manifest holds them
 * @param harness the options that say how it is called, and not what it is
 * @param lacks what this machine needs before it can be called, such as a key
 */
public record LoadedModel(
        Model model, CallPolicy policy, Pricing pricing, Value description, Value harness, List<Problem> lacks)
        implements Judge {
    @Override
    public boolean acceptsAttachments() {
        return model.features().contains(Model.Feature.ATTACHMENTS);
    }
}
