package io.trialgate.runtime.internal.load;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Provider;
import java.util.Map;

/** Builds the adapters that take no options, such as a reporter. */
public final class Providers {
    private Providers() {}

    public static <T> T create(Provider<T> provider) {
        return Loading.defaults().require(Spec.object(Map.of(), Location.NONE), provider::create);
    }
}
