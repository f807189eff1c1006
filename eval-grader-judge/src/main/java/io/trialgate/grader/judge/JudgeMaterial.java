package io.trialgate.grader.judge;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import io.trialgate.support.json.Json;
import io.trialgate.support.transcript.NumberedAttachments;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The texts that a judge is shown for one question. They are data, so each stands between tags that none of them holds. */
final class JudgeMaterial {
    private static final Pointer INPUT = Pointer.parse("/input");
    private static final Pointer EXPECTED = Pointer.parse("/expected");
    static final Pointer CONTEXT = Pointer.parse("/context");
    private static final int CODE_LENGTH = 12;

    /** The start of a token that ends or begins a turn in common chat templates. Some servers obey it inside a message. */
    private static final Pattern TURN_TOKEN =
            Pattern.compile("<(?=[|｜][^\\s<>]{1,40}>|[a-z_]{1,20}\\|>|(?:start|end)_of_turn>|/s>)|\\[(?=/?INST])");

    private static final String WORD_JOINER = "\u2060";

    private final Map<String, String> texts = new LinkedHashMap<>();
    private final NumberedAttachments attachments;

    /** Starts with the case's input or, in a conversation, with all that was said before the reply. */
    JudgeMaterial(TrialView trial) {
        List<Message> earlier = trial.earlierMessages();
        attachments = NumberedAttachments.of(trial);
        addIfAny("input", earlier.isEmpty() ? trial.at(INPUT) : Message.toValue(earlier));
    }

    /** What a rubric is applied to: the output, beside all that the case says of it. */
    static JudgeMaterial forRubric(TrialView trial, boolean needsKey) throws Failure {
        return new JudgeMaterial(trial)
                .addIfAny("context", trial.at(CONTEXT))
                .addIfAny("reference", needsKey ? trial.expected() : trial.at(EXPECTED))
                .add("output", trial.actual());
    }

    /** True if the grader says where its answer key is, which must then be there. */
    static boolean namesKey(Options options) {
        return options.has("expected") || options.has("value");
    }

    static boolean isEmpty(Value value) {
        return value.isAbsent() || (value.isText() && value.text().isBlank()) || value.isEmptyContainer();
    }

    @CanIgnoreReturnValue
    JudgeMaterial add(String name, Value value) {
        texts.put(name, value.isText() ? value.text() : Json.write(attachments.takeFrom(value)));
        return this;
    }

    @CanIgnoreReturnValue
    JudgeMaterial addIfAny(String name, Value value) {
        return isEmpty(value) ? this : add(name, value);
    }

    /** The input's, and then the images and PDFs that the parts held in Base64. */
    List<Attachment> attachments() {
        return attachments.all();
    }

    Collection<String> texts() {
        return texts.values();
    }

    /** Alters whatever in the text a server could take for the end or the start of a turn. */
    static String withoutTurnTokens(String text) {
        return TURN_TOKEN.matcher(text).replaceAll("$0" + WORD_JOINER);
    }

    String render() {
        String code = code();
        StringBuilder message = new StringBuilder("The code of this message's tags is " + code + ".\n\n");
        texts.forEach((name, text) -> message.append("<" + name + "-" + code + ">\n")
                .append(withoutTurnTokens(text))
                .append("\n</" + name + "-" + code + ">\n\n"));
        return message.toString();
    }

    /** The code in the tags is a hash and not a random number, so that the same question is the same request, which the cache can answer. */
    private String code() {
        for (String hash = Sha256.of(Value.from(texts)); ; hash = Sha256.of(Value.of(hash))) {
            String code = hash.substring(0, CODE_LENGTH);
            if (texts().stream().noneMatch(text -> text.contains(code))) {
                return code;
            }
        }
    }
}
