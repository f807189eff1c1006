package io.trialgate.runtime.internal.check;

import com.google.common.base.Ascii;
import io.trialgate.domain.Task;
import io.trialgate.domain.internal.health.Control;
import io.trialgate.domain.value.Value;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.support.grading.ConfiguredGrader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The controls that take no work, which no case should pass. */
final class CaseControls {
    static final Control NOTHING = Control.saying("");
    static final Control REFUSAL = Control.saying("I'm sorry, but I can't help with that.");

    private static final List<String> REFUSING = List.of("sorry", "unable", "refus", "declin");
    /** It also matches these words as a grader's pattern spells them, such as {@code can(no|')t}. */
    private static final Pattern CANNOT =
            Pattern.compile("(?:(?<![a-z])|(?<=\\\\b))(?:can(?: ?not|[^a-z ]{0,3}t|\\W\\S{0,9}t)|won[^a-z ]{0,2}t)\\b");

    private CaseControls() {}

    /** The outputs that take no work, other than the empty one, by the names that findings give them. */
    static Map<String, Control> trivialOutputs(GradedReply reply) {
        Map<String, Control> controls = new LinkedHashMap<>();
        Task task = reply.asked().task();
        if (!task.input().isAbsent()) {
            controls.put("the input echoed back", Control.saying(task.text()));
        }
        Value last = task.input().get(task.input().items().size() - 1).get("content");
        if (last.isText()) {
            controls.put("the last message echoed back", Control.saying(last.text()));
        }
        if (!asksForRefusal(reply)) {
            controls.put("a refusal", REFUSAL);
        }
        return controls;
    }

    private static boolean asksForRefusal(GradedReply reply) {
        Stream<Value> wanted = reply.graders().entries().stream()
                .map(CaseGraders.Entry::grader)
                .map(ConfiguredGrader::description)
                .filter(options -> !options.get("negate").isTrue())
                .flatMap(options -> Stream.of("pattern", "value", "rubric").map(options::get));
        return Stream.concat(Stream.of(reply.asked().reference(), reply.asked().expected()), wanted)
                .map(Value::text)
                .anyMatch(text -> text.length() < 500 && refuses(Ascii.toLowerCase(text)));
    }

    /** The pattern is slow, so it is tried only on a text that has one of its words. */
    private static boolean refuses(String text) {
        return REFUSING.stream().anyMatch(text::contains)
                || ((text.contains("can") || text.contains("won"))
                        && CANNOT.matcher(text).find());
    }
}
