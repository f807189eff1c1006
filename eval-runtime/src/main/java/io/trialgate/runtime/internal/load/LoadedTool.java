package io.trialgate.runtime.internal.load;

import io.trialgate.domain.Effect;
import io.trialgate.domain.internal.invariant.ToolRule;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Environment;
import io.trialgate.ports.GraderProvider;
import io.trialgate.ports.Model;
import io.trialgate.ports.Options;
import io.trialgate.ports.Plugins;
import io.trialgate.support.grading.ConfiguredGrader;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A tool of the eval.
 *
 * @param statesEffect false if its effect is unknown, which it may be only where no call is carried out
 * @param runsInEnvironment whether the environment carries it out
 * @param result what it answers otherwise; missing if the eval does not say
 * @param endsConversation whether a successful call is the end of the conversation
 * @param validator of its arguments; null where tools are only declared
 */
public record LoadedTool(
        Model.Tool offer,
        ToolRule rule,
        boolean statesEffect,
        boolean runsInEnvironment,
        Value result,
        boolean endsConversation,
        @Nullable ConfiguredGrader validator,
        Value description,
        Location location) {

    static final Value NO_PARAMETERS = Value.object()
            .put("type", "object")
            .put("properties", Value.object().build())
            .build();

    static LoadedTool read(Options options, @Nullable Environment environment, LoadedTarget target) {
        boolean live = target.isLive();
        String name = options.text("name");
        if (!isValidName(name)) {
            options.problem(
                    "name",
                    "a tool's name is up to 64 letters, digits, dots, hyphens and underscores, not "
                            + Words.quote(name));
        }
        Value parameters = options.has("parameters") ? options.value("parameters") : NO_PARAMETERS;
        Model.Tool offer = new Model.Tool(name, options.text("description", ""), parameters);
        Value result = options.value("result");
        String permission = options.optionalText("permission").orElse(null);
        List<String> requires = options.texts("requires");
        boolean endsConversation = options.flag("ends_conversation", false);
        boolean repeatable = options.flag("repeatable", false);
        List<String> undoneBy = options.texts("undone_by");
        if (undoneBy.contains(name)) {
            options.problem(
                    "undone_by", "undone_by: a tool cannot undo itself; if it may run twice, say 'repeatable: true'");
        }
        if (!options.has("effect") && !target.onlyProposesCalls()) {
            throw options.refuseLacking(
                    List.of("effect"), "tool '" + name + "' must state its 'effect': read, write or send");
        }
        ToolRule rule = new ToolRule(options.choice("effect", Effect.READ), permission, requires, repeatable, undoneBy);
        boolean runsInEnvironment = environment != null && environment.adopt(name, options);
        if (runsInEnvironment && !result.isMissing()) {
            options.problem("result", "the environment carries out '" + name + "', so it cannot have a 'result' too");
        } else if (environment == null && options.has("sql") && live) {
            options.problem("sql", "a tool with 'sql' needs 'environment: {type: sqlite, fixture: …}'");
        }
        return new LoadedTool(
                offer,
                rule,
                options.has("effect"),
                runsInEnvironment,
                result,
                endsConversation,
                live && options.has("parameters") ? validator(options) : null,
                options.description(),
                options.location());
    }

    public static boolean isValidName(String name) {
        return name.matches("[A-Za-z0-9_.-]{1,64}");
    }

    public String name() {
        return offer.name();
    }

    /** The grader of that name is the one place that knows JSON Schema. */
    private static @Nullable ConfiguredGrader validator(Options options) {
        Spec parameters = options.spec("parameters");
        if (!parameters.value().isObject()) {
            throw options.refuse(
                    "parameters", "parameters: expected a JSON Schema, such as {type: object, properties: …}");
        } else if (options.loading()
                .plugins()
                .find(GraderProvider.class, "json_schema")
                .isEmpty()) {
            throw options.refuse(
                    "parameters", Plugins.needs("checking a tool's arguments", GraderProvider.class, "json_schema"));
        }
        Spec grader =
                Spec.object(Map.of("schema", parameters), parameters.location()).with("type", "json_schema");
        return options.loading().read(grader, ConfiguredGrader::read).orElse(null);
    }
}
