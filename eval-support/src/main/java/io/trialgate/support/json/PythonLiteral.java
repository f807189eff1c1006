package io.trialgate.support.json;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a value as Python and NumPy print it, which is how pandas and Hugging Face write a list in a cell. Jackson's
 * lenient features cannot: they know neither {@code None}, nor {@code \xa0}, nor NumPy's lists without commas.
 */
public final class PythonLiteral {
    private static final Pattern TEXT =
            Pattern.compile("'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"", Pattern.DOTALL);
    private static final Pattern ESCAPE =
            Pattern.compile("\\\\(x\\p{XDigit}{2}|u\\p{XDigit}{4}|U00\\p{XDigit}{6}|.)", Pattern.DOTALL);
    private static final Pattern NUMBER =
            Pattern.compile("-?(?:0|[1-9]\\d{0,400})(?:\\.\\d{0,400})?(?:[eE][-+]?\\d{1,3})?(?![\\w.+-])");
    private static final Pattern CONSTANT = Pattern.compile("(?:np\\.)?(True|False|None|nan)_?\\b");

    /** A call that only states a type, such as {@code array([1], dtype=int32)} or {@code np.str_('a')}. */
    private static final Pattern WRAPPER = Pattern.compile("(?:array|list|np\\.(?:str_|u?int\\d+|float\\d+))\\(");

    private static final Pattern WRAPPER_END = Pattern.compile("(?:,\\s*+dtype=[^(),]++)?\\)");

    private final String text;
    private final Matcher token;
    private int position;
    private int parts;

    private PythonLiteral(String text) {
        this.text = text;
        this.token = TEXT.matcher(text);
    }

    /** Throws {@link IllegalArgumentException} unless the whole text is one value. */
    public static Value parse(String text) {
        PythonLiteral literal = new PythonLiteral(text);
        Value value = literal.value(0);
        literal.require(literal.skipSpaces() == text.length());
        return value;
    }

    private Value value(int depth) {
        checkArgument(depth <= Json.MAX_DEPTH, "it is nested deeper than the limit of %s levels", Json.MAX_DEPTH);
        checkArgument(++parts <= Json.MAX_ROW_VALUES, "it holds more than the limit of %s values", Json.MAX_ROW_VALUES);
        if (take(TEXT)) {
            return Value.of(ESCAPE.matcher(text.substring(token.start() + 1, token.end() - 1))
                    .replaceAll(escape -> Matcher.quoteReplacement(unescape(escape))));
        } else if (take("[")) {
            return list("]", depth + 1);
        } else if (take("(")) {
            return list(")", depth + 1);
        } else if (take("{")) {
            return object(depth + 1);
        } else if (take(NUMBER)) {
            return Value.of(new BigDecimal(token.group()));
        } else if (take(CONSTANT)) {
            return switch (token.group(1)) {
                case "True" -> Value.TRUE;
                case "False" -> Value.FALSE;
                default -> Value.NULL;
            };
        }
        checkArgument(!take("..."), "'...' stands for items that were left out when it was written");
        require(take(WRAPPER));
        Value wrapped = value(depth + 1);
        require(take(WRAPPER_END));
        return wrapped;
    }

    /** Python separates all items by commas, and NumPy all by spaces. A mixture is a typing mistake. */
    private Value list(String closing, int depth) {
        List<Value> items = new ArrayList<>();
        boolean byCommas = false;
        while (!take(closing)) {
            items.add(value(depth));
            int end = position;
            boolean comma = take(",");
            byCommas = items.size() == 1 ? comma : byCommas;
            require(text.startsWith(closing, skipSpaces()) || (comma == byCommas && position > end));
        }
        return Value.list(items);
    }

    private Value object(int depth) {
        Value.Builder object = Value.object();
        while (!take("}")) {
            Value key = value(depth);
            require((key.isText() || key.isNumber()) && take(":"));
            int before = object.size();
            checkArgument(
                    object.put(key.text(), value(depth)).size() > before,
                    "the key %s is repeated",
                    Words.quote(key.text()));
            require(take(",") || text.startsWith("}", position));
        }
        return object.build();
    }

    private static String unescape(MatchResult escape) {
        String code = escape.group(1);
        return switch (code) {
            case "n" -> "\n";
            case "r" -> "\r";
            case "t" -> "\t";
            case "\\", "'", "\"" -> code;
            default -> {
                checkArgument(code.length() > 2, "the backslash in %s must be doubled", Words.quote(escape.group()));
                yield Character.toString(Integer.parseInt(code.substring(1), 16));
            }
        };
    }

    private boolean take(String symbol) {
        boolean found = text.startsWith(symbol, skipSpaces());
        position += found ? symbol.length() : 0;
        return found;
    }

    private boolean take(Pattern pattern) {
        boolean found =
                token.usePattern(pattern).region(skipSpaces(), text.length()).lookingAt();
        position = found ? token.end() : position;
        return found;
    }

    private int skipSpaces() {
        while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
            position++;
        }
        return position;
    }

    private void require(boolean holds) {
        if (!holds) {
            throw new IllegalArgumentException(
                    position == text.length()
                            ? "it ends before the value is complete"
                            : "it cannot be read from " + Words.quote(text.substring(position)));
        }
    }
}
