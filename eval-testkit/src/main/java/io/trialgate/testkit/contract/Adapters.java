package io.trialgate.testkit.contract;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.EnvironmentVariables;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Problems;
import io.trialgate.ports.Provider;
import java.nio.file.Path;
import java.util.Map;

/** Builds adapters from options, as loading an eval does. */
public final class Adapters {

    private Adapters() {}

    /**
     * Builds an adapter, with this process's environment variables.
     *
     * @throws InvalidInputException if the options are refused, or have a key that nobody read
     */
    public static <T> T create(Provider<T> provider, Spec options) {
        return create(provider, options, System.getenv());
    }

    public static <T> T create(Provider<T> provider, Spec options, Map<String, String> variables) {
        return loading(Plugins.installed(), variables).require(options, read -> {
            read.optionalText("type");
            return provider.create(read);
        });
    }

    static Loading loading(Plugins plugins, Map<String, String> variables) {
        return new Loading(plugins, Path.of(""), true, new Problems(), new EnvironmentVariables(variables))
                .withJudges(grader -> () -> Value.of("stand-in"))
                .withEmbeddings(grader -> () -> Value.of("stand-in"));
    }

    /** The installed plug-ins, and this provider if none has its name. */
    static <P extends Provider<?>> Plugins including(Class<P> port, P provider) {
        Plugins installed = Plugins.installed();
        return installed.find(port, provider.type()).isPresent() ? installed : installed.with(provider);
    }
}
