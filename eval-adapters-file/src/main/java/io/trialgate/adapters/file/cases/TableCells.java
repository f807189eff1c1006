package io.trialgate.adapters.file.cases;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import io.trialgate.support.transcript.Transcript;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Decides whether a table's cell is text or a list, for the fields that can be either. A cell is read whole or not at
 * all, and a list that is damaged is rejected with an {@link IllegalArgumentException}, since it would pass for one text.
 */
final class TableCells {
    /** Matches the start of a list of texts, of objects, or of printed Python objects such as {@code [Document(id=}. */
    private static final Pattern OPENS_LIST =
            Pattern.compile("\\s*+(?:array\\()?\\[\\s*+(?:['\"“‘„]|\\{\\s*+['\"“]|[A-Z]\\w++\\(\\w++=|np\\.str_\\()");

    private static final Pattern OPENS_CHAT = Pattern.compile("\\s*+(?:\\{\\s*+['\"]messages['\"]:\\s*+)?\\[\\s*+"
            + "(?:\\{\\s*+['\"“](?:role|content)['\"”]|(?:System|Human|AI)Message\\()");

    private static final Set<String> OPENING_ROLES = Set.of("system", "developer", "user", "human");

    private TableCells() {}

    static Value read(Field field, Value cell) {
        return switch (field) {
            case INPUT -> input(cell);
            case OUTPUT -> output(cell);
            case EXPECTED -> answerKey(cell);
            case CONTEXT, BAD -> {
                Value read = CellParser.jsonOrText(cell);
                yield read.isList() ? read : cell;
            }
            case RETRIEVED -> parse(cell, OPENS_LIST);
            default -> cell;
        };
    }

    /** Only chat messages are parsed. Any other list is a part of the question, such as numbers to sort. */
    private static Value input(Value cell) {
        Value messages = unwrap(parse(cell, OPENS_CHAT));
        List<Value> roles =
                messages.items().stream().map(item -> item.get("role")).toList();
        boolean isChat = roles.stream().allMatch(Value::isText)
                && roles.stream()
                        .anyMatch(role -> OPENING_ROLES.contains(role.text().toLowerCase(Locale.ROOT)));
        return isChat ? messages : cell;
    }

    /** Only a transcript is parsed. Any other JSON, valid or not, is the target's answer and stays text. */
    private static Value output(Value cell) {
        Value messages = unwrap(CellParser.jsonOrText(cell));
        return Transcript.isChat(messages) ? messages : cell;
    }

    private static Value unwrap(Value chat) {
        return chat.fields().size() == 1 ? chat.get("messages") : chat;
    }

    /** A list of texts is several answer keys. {@code [0, 1]} may be an interval, so it stays text, as does other JSON, which graders parse themselves. */
    private static Value answerKey(Value cell) {
        Value read = parse(cell, OPENS_LIST);
        boolean isList =
                read.items().stream().anyMatch(Value::isText) || (read.get(0).isObject() && !isJson(cell.text()));
        return isList ? read : cell;
    }

    private static Value parse(Value cell, Pattern mustParse) {
        try {
            return mustParse.matcher(cell.text()).lookingAt() ? CellParser.json(cell) : CellParser.jsonOrText(cell);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "this cell starts like a list, but is " + e.getMessage() + "; write it as a JSON list", e);
        }
    }

    private static boolean isJson(String text) {
        try {
            Json.parse(text);
            return true;
        } catch (Json.MalformedException e) {
            return false;
        }
    }
}
