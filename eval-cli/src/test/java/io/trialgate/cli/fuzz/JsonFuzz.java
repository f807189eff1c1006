package io.trialgate.cli.fuzz;

import static io.trialgate.cli.fuzz.Fuzz.json;
import static io.trialgate.cli.fuzz.Fuzz.require;
import static io.trialgate.cli.fuzz.Fuzz.text;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

final class JsonFuzz implements Fuzz.Parser {
    @Override
    public List<String> seeds() {
        return json(
                "{'b':[1.50,-0,1e21,1E-7,true,null],'a':'\\ud800\\n é 😀'}",
                "'Is this text long enough for eight bytes at a time? \\' \\\\ \\t and on'",
                "[1e100000,0." + "1".repeat(990) + "e-9]");
    }

    @Override
    public void check(byte[] input) throws Json.MalformedException {
        String wide = ByteBuffer.wrap(input).asCharBuffer().toString();
        for (String text :
                List.of(text(input), new String(input, ISO_8859_1), "x".repeat(41 + input.length % 16) + wide)) {
            byte[] written = JsonWriter.canonical().value(text).toBytes();
            require(Json.parse(written).text().equals(text), "a text changed");
            require(text(written).equals(quoted(text)), "a text is not spelt as RFC 8785 says");
        }
        Value value;
        try {
            value = Json.parse(input);
        } catch (Json.MalformedException refused) {
            return;
        }
        byte[] canonical = JsonWriter.canonical().value(value).toBytes();
        for (byte[] written :
                List.of(canonical, JsonWriter.asGiven().value(value).toBytes())) {
            Value read = Json.parseRecord(written, 0, written.length);
            require(read.equals(value) && read.hashCode() == value.hashCode(), "a value changed");
            require(Arrays.equals(JsonWriter.canonical().value(read).toBytes(), canonical), "a digest changed");
        }
    }

    private static String quoted(String text) {
        StringBuilder out = new StringBuilder("\"");
        text.codePoints().forEach(point -> {
            int named = "\b\t\n\f\r\\\"".indexOf(point);
            if (named >= 0) {
                out.append('\\').append("btnfr\\\"".charAt(named));
            } else if (point < ' ' || Character.getType(point) == Character.SURROGATE) {
                out.append("\\u").append(Integer.toHexString(0x10000 | point), 1, 5);
            } else {
                out.appendCodePoint(point);
            }
        });
        return out.append('"').toString();
    }
}
