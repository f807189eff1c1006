package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Value;
import java.math.BigDecimal;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.DecimalNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Hands values over to the schema validator, which reads Jackson's trees. */
final class JsonNodes {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final int INT_DIGITS = 9;
    private static final int MAX_WHOLE_DIGITS = 1000;

    private JsonNodes() {}

    static JsonNode of(Value value) {
        return switch (value.kind()) {
            case TEXT -> new Text(value.text());
            case NUMBER -> number(value.number());
            case BOOLEAN -> NODES.booleanNode(value.isTrue());
            case NULL, MISSING -> NODES.nullNode();
            case LIST -> {
                ArrayNode list = NODES.arrayNode(value.items().size());
                value.items().forEach(item -> list.add(of(item)));
                yield list;
            }
            case OBJECT -> {
                ObjectNode object = NODES.objectNode();
                value.fields().forEach((name, field) -> object.set(name, of(field)));
                yield object;
            }
        };
    }

    /** Each value has one form, so that 1 and 1.0 are equal nodes wherever they stand. */
    private static JsonNode number(BigDecimal written) {
        BigDecimal number = written.scale() == 0 ? written : written.stripTrailingZeros();
        int wholeDigits = number.precision() - number.scale();
        if (number.scale() > 0 || wholeDigits > MAX_WHOLE_DIGITS) {
            return DecimalNode.valueOf(number);
        }
        return wholeDigits <= INT_DIGITS
                ? NODES.numberNode(number.intValue())
                : NODES.numberNode(number.toBigInteger());
    }

    /** The validator prints the members of every enum, and Jackson's own way to print starts an ObjectMapper. */
    private static final class Text extends StringNode {
        private static final long serialVersionUID = 1;

        Text(String text) {
            super(text);
        }

        @Override
        public String toString() {
            return Value.of(stringValue()).toString();
        }
    }
}
