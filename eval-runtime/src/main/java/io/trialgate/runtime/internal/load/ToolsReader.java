package io.trialgate.runtime.internal.load;

import io.trialgate.domain.Permissions;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Environment;
import io.trialgate.ports.EnvironmentProvider;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Options;
import io.trialgate.ports.Problems;
import io.trialgate.runtime.internal.call.Redactor;
import io.trialgate.runtime.internal.load.LoadedTools.Described;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Reads an eval's {@code environment} and {@code tools}. */
final class ToolsReader {
    private ToolsReader() {}

    static LoadedTools read(Options eval, LoadedTarget target) {
        Described described =
                eval.block("environment", ToolsReader::environment).orElse(null);
        Environment environment = described == null ? null : described.environment();
        List<Spec> written = eval.spec("tools").oneOrMany();
        Map<String, LoadedTool> tools = new LinkedHashMap<>();
        if (described == null && eval.has("environment")) {
            return new LoadedTools(null, tools, LoadedTarget.REFUSED);
        }
        if (environment != null && target.onlyProposesCalls()) {
            eval.problem(
                    "environment",
                    "with 'call_tools: false' no call would reach the environment; remove one of the two");
            return new LoadedTools(null, tools, LoadedTarget.REFUSED);
        }
        Problems problems = eval.loading().problems();
        List<Spec> all = withBuiltIn(written, environment == null ? List.of() : toolsOf(environment, eval));
        for (Spec spec : all) {
            eval.loading()
                    .read(spec, tool -> LoadedTool.read(tool, environment, target))
                    .ifPresent(tool -> {
                        if (tools.putIfAbsent(tool.name(), tool) != null) {
                            problems.add(spec.location(), "two tools are named '" + tool.name() + "'");
                        }
                    });
        }
        if (tools.size() < all.size()) {
            return new LoadedTools(described, tools, LoadedTarget.REFUSED);
        }
        for (LoadedTool tool : tools.values()) {
            BiConsumer<String, List<String>> requireKnown = (key, names) -> names.stream()
                    .filter(name -> !tools.containsKey(name))
                    .forEach(name ->
                            problems.add(tool.location(), key + ": " + Words.unknown("tool", name, tools.keySet())));
            requireKnown.accept("requires", tool.rule().requires());
            requireKnown.accept("undone_by", tool.rule().undoneBy());
        }
        LoadedTools loadedTools = new LoadedTools(described, tools, target);
        loadedTools
                .checks()
                .checkObservable(Permissions.UNLIMITED, eval.spec("tools").location(), problems);
        return loadedTools;
    }

    private static Described environment(Options options) {
        EnvironmentProvider provider = options.provider(EnvironmentProvider.class, "environment");
        Environment environment = provider.create(options);
        return new Described(environment, LoadedTarget.describe(options, provider));
    }

    /** A refusal may quote what a server printed, which was given secrets. */
    private static List<Spec> toolsOf(Environment environment, Options eval) {
        try {
            return environment.tools();
        } catch (InvalidInputException refusal) {
            Redactor redactor = new Redactor(eval.variables());
            refusal.problems()
                    .forEach(problem ->
                            eval.loading().problems().add(problem.location(), redactor.clean(problem.message())));
            throw InvalidInputException.alreadyReported();
        }
    }

    /** A tool that the environment brings takes any keys that the eval gives it. */
    private static List<Spec> withBuiltIn(List<Spec> written, List<Spec> builtIn) {
        List<Spec> all = new ArrayList<>(written);
        for (Spec tool : builtIn) {
            int place = all.stream().map(each -> each.get("name")).toList().indexOf(tool.get("name"));
            if (place < 0) {
                all.add(tool);
                continue;
            }
            for (String key : tool.value().fields().keySet()) {
                all.set(
                        place,
                        all.get(place).value().get(key).isMissing()
                                ? all.get(place).with(key, tool.value().get(key))
                                : all.get(place));
            }
        }
        return all;
    }
}
