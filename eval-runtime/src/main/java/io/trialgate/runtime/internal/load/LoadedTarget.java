package io.trialgate.runtime.internal.load;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Options;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Provider;
import io.trialgate.ports.Recording;
import io.trialgate.ports.RecordingProvider;
import io.trialgate.ports.Target;
import io.trialgate.ports.TargetProvider;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The system under test, built. It is either called or recorded.
 *
 * @param description its part of the manifest
 * @param harness the options that say how it is called, and not what it is
 * @param recognisable false if nothing in the description would change with its code
 */
public record LoadedTarget(
        @Nullable Target live,
        @Nullable Recording recording,
        Tariff tariff,
        Value description,
        Value harness,
        boolean recognisable) {

    static final LoadedTarget REFUSED = new LoadedTarget(null, null, Tariff.AS_REPORTED, Value.NULL, Value.NULL, false);

    static LoadedTarget read(Options options) {
        Tariff tariff = Tariff.read(options);
        Value harness =
                Value.object().put("price", options.description().get("price")).build();
        options.describe("price", Value.MISSING);
        boolean identified = TargetIdentity.read(options);

        Plugins plugins = options.loading().plugins();
        String type = options.text("type");
        Optional<RecordingProvider> recorded = plugins.find(RecordingProvider.class, type);
        if (recorded.isPresent()) {
            Recording recording = recorded.get().create(options);
            return new LoadedTarget(null, recording, tariff, describe(options, recorded.get()), harness, true);
        }
        TargetProvider provider = plugins.find(TargetProvider.class, type).orElseThrow(() -> unknown(options, type));
        Target live = provider.create(options);
        return new LoadedTarget(live, null, tariff, describe(options, provider), harness, identified);
    }

    private static Value describe(Options options, Provider<?> provider) {
        return options.description().toBuilder()
                .put("provider_version", provider.version())
                .build();
    }

    private static InvalidInputException unknown(Options options, String type) {
        Plugins plugins = options.loading().plugins();
        Set<String> known = new TreeSet<>(plugins.types(TargetProvider.class));
        known.addAll(plugins.types(RecordingProvider.class));
        return options.refuse("type", Words.unknown("target", type, known));
    }
}
