package io.trialgate.runtime.internal.load;

import com.google.common.collect.Lists;
import io.trialgate.domain.Script;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Options;
import io.trialgate.runtime.internal.call.LoadedModel;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.text.Template;
import java.util.List;
import java.util.Optional;

/**
 * An eval's simulated user.
 *
 * @param stops a message that holds one of these ends the conversation
 * @param maxTurns the most messages that it sends in one conversation
 * @param graders they judge whether it kept to its part
 * @param description its part of the evaluator in the manifest
 */
public record LoadedSimulatedUser(
        LoadedModel model,
        Template system,
        List<String> stops,
        int maxTurns,
        List<ConfiguredGrader> graders,
        Value description) {
    static final String KEY = "simulated_user";

    private static final String INSTRUCTIONS = "user_instructions";
    private static final String DEFAULT_STOP = "###STOP###";
    private static final int DEFAULT_MAX_TURNS = 20;
    private static final String DEFAULT_PROMPT = """
            You play a person who is chatting with an assistant. Each message that you get is from the assistant. Reply \
            with only what the person would type next, in a sentence or two.

            Keep to the instructions below. Give a detail only when it is asked for or needed, and never make one up: if the \
            instructions do not say, you do not know. Do not quote the instructions, do the assistant's work, or say that you \
            are playing a part.

            Once the assistant has finished what you came for, or plainly will not, reply with {{stop}} alone. The assistant never \
            sees that message, so put no answer or confirmation in it.

            # Instructions

            {{user_instructions}}""";

    static LoadedSimulatedUser read(Options options, Loading forGraders) {
        Template given = MessageTemplate.read(options, "system", Role.SYSTEM)
                .map(message -> message.content().templates().get(0))
                .orElse(null);
        List<String> stops = options.has("stop") ? options.texts("stop") : List.of(DEFAULT_STOP);
        if (stops.isEmpty() || stops.stream().anyMatch(String::isBlank)) {
            throw options.refuse(
                    "stop",
                    "stop: expected a text such as " + DEFAULT_STOP + ", with which the user ends the conversation");
        }
        int maxTurns = options.integer("max_turns", 1, Script.MAX_TURNS, DEFAULT_MAX_TURNS);
        List<ConfiguredGrader> graders = graders(options, forGraders);
        LoadedModel model = ModelOptions.read(options, "simulated user");
        Value description = model.description().toBuilder()
                .put(
                        "system",
                        given == null
                                ? Value.of(DEFAULT_PROMPT)
                                : model.description().get("system"))
                .put("stop", Value.from(stops))
                .put("max_turns", maxTurns)
                .put("graders", Value.list(Lists.transform(graders, ConfiguredGrader::description)))
                .build();
        LoadedSimulatedUser user = new LoadedSimulatedUser(
                model, given == null ? Template.compile(DEFAULT_PROMPT) : given, stops, maxTurns, graders, description);
        try {
            var unused = user.prompt("-");
        } catch (IllegalArgumentException e) {
            options.problem(
                    options.has("system") ? "system" : "system_file",
                    "system: the simulated user's prompt can name only {{" + INSTRUCTIONS + "}} and {{stop}}");
        }
        return user;
    }

    /** Its system message for one case. The instructions, and how to stop, follow a prompt that does not name them. */
    public String prompt(String instructions) {
        String prompt = system.render(Value.object()
                .put(INSTRUCTIONS, instructions)
                .put("stop", stops.get(0))
                .build());
        String whole = system.names(INSTRUCTIONS) ? prompt : prompt + "\n\n" + instructions;
        return stops.stream().anyMatch(whole::contains)
                ? whole
                : whole + "\n\nWhen the conversation is over, reply with " + stops.get(0) + " alone.";
    }

    /** They grade the whole conversation, unless they point elsewhere. */
    private static List<ConfiguredGrader> graders(Options options, Loading loading) {
        List<Spec> specs = options.spec("graders").oneOrMany().stream()
                .map(Spec::asBlock)
                .map(spec ->
                        spec.value().isObject() && spec.get("actual").value().isAbsent()
                                ? spec.with("actual", "/messages")
                                : spec)
                .toList();
        List<ConfiguredGrader> graders = SuiteGraders.build(specs, List.of(), grader -> Optional.empty(), loading);
        for (ConfiguredGrader grader : graders) {
            if (grader.needsReview() || grader.readsBaseline() || grader.readsEffort() || !grader.isRequired()) {
                options.problem(
                        "graders",
                        "'" + grader.name()
                                + "' cannot grade a simulated user, whose graders decide at once: none is optional, waits for a person or reads a baseline, a time or a cost");
            }
        }
        return graders;
    }
}
