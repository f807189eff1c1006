package io.trialgate.runtime.internal.load;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Provider;
import java.util.Map;

/** Builds the adapters that no eval describes, such as a store or a reporter. */
public final class Providers {
    private Providers() {}

    /** One that takes no options. */
    public static <T> T create(Provider<T> provider) {
        return Loading.defaults().require(Spec.object(Map.of(), Location.NONE), provider::create);
    }

    /** One of the type that the spec names. A refusal calls it {@code what}. */
    public static <T> T create(Plugins plugins, Class<? extends Provider<T>> port, String what, Spec spec) {
        return Loading.of(plugins)
                .require(spec, options -> options.provider(port, what).create(options));
    }
}
