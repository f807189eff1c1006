package io.trialgate.runtime.internal.call;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Model;
import io.trialgate.ports.Problem;
import java.util.List;

/**
 * A model in any role, with all that {@link ModelCalls} needs to call it.
 *
 * @param description the model and its parameters, as the manifest holds them
 */
public record LoadedModel(
        Model model, CallPolicy policy, Pricing pricing, Value description, Value harness, List<Problem> lacks)
        implements CalledModel {
    @Override
    public boolean acceptsAttachments() {
        return model.features().contains(Model.Feature.ATTACHMENTS);
    }
}
