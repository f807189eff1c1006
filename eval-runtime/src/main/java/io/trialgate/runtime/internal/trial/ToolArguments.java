package io.trialgate.runtime.internal.trial;

import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Value;
import io.trialgate.runtime.internal.load.LoadedTool;
import io.trialgate.support.json.Json;
import java.util.Optional;

/** Reads and checks the arguments of a tool call. */
final class ToolArguments {
    private ToolArguments() {}

    /** Models write arguments as JSON text, and none at all as empty text. */
    static Value read(Value given) {
        if (given.isAbsent() || (given.isText() && given.text().isBlank())) {
            return Value.object().build();
        }
        try {
            return given.isText() ? Json.parse(given.text()) : given;
        } catch (Json.MalformedException e) {
            return given;
        }
    }

    /** What the target is told, if they do not fit the tool. */
    static Optional<String> validationError(LoadedTool tool, Value arguments) throws InterruptedException {
        if (!arguments.isObject()) {
            return Optional.of("the arguments must be a JSON object");
        }
        Grade grade = tool.validator() == null ? Grade.pass() : TrialGrader.validate(tool.validator(), arguments);
        return grade.passed()
                ? Optional.empty()
                : Optional.of("the arguments do not fit the schema: " + grade.reason());
    }
}
