package io.trialgate.runtime.internal.call;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Judge;
import io.trialgate.ports.Problem;
import java.util.List;

/** A language model or an embedding model, with how it is called. */
public interface CalledModel extends Judge {
    CallPolicy policy();

    Pricing pricing();

    /** The options that say how it is called, and not what it is. */
    Value harness();

    /** What this machine needs before it can be called, such as a key. */
    List<Problem> lacks();
}
