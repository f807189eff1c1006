package io.trialgate.adapters.file.promptfoo;

import com.google.common.collect.Lists;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.support.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Works out the inputs that a test's {@code vars} stand for. */
final class Variables {
    private static final int MAX_CASES = 200_000;
    private static final int MAX_ROUNDS = 5;
    private static final int MAX_LENGTH = 16 << 20;
    private static final Pattern MEDIA = Pattern.compile(
            "pdf|png|jpe?g|gif|bmp|webp|svg|tiff?|avif|heic|mp[34]|wav|ogg|flac|m4a|aac|webm|mov|avi|mkv");

    private final ConfigFiles files;

    Variables(ConfigFiles files) {
        this.files = files;
    }

    static void requireFew(long cases, Spec cause) {
        if (cases > MAX_CASES) {
            throw new InvalidInputException(
                    cause.location(), "this makes more than the limit of " + Words.count(MAX_CASES, "case"));
        }
    }

    /**
     * One input for each combination: a list of texts, and a glob, gives each of its items in turn.
     *
     * @param unconverted is told of each variable that stays as it was typed
     */
    List<Value> inputs(Spec test, Consumer<Unsupported> unconverted) {
        Spec variables = test.get("vars");
        boolean expand = !test.value().at("/options/disableVarExpansion").isTrue();
        List<String> names = List.copyOf(variables.value().fields().keySet());
        List<List<Value>> choices = new ArrayList<>();
        long count = 1;
        for (String name : names) {
            Spec variable = variables.get(name);
            List<Value> values = new ArrayList<>();
            for (Spec item : expand && variable.value().get(0).isText() ? variable.oneOrMany() : List.of(variable)) {
                try {
                    values.addAll(values(item));
                } catch (Unsupported e) {
                    unconverted.accept(e);
                    values.add(item.value());
                }
            }
            choices.add(values);
            count *= values.size();
            requireFew(count, variable);
        }
        return Lists.cartesianProduct(choices).stream()
                .map(values -> input(names, values, test))
                .toList();
    }

    private List<Value> values(Spec item) {
        if (item.value().isText() && item.text().startsWith("package:")) {
            throw new Unsupported(item, item.text() + " is a script");
        } else if (!ConfigFiles.isReference(item)) {
            return List.of(
                    item.value().isText() ? template(item) : files.inline(item).value());
        }
        return files.find(item).stream().map(file -> content(file, item)).toList();
    }

    private static Value content(Path file, Spec reference) {
        String extension = ConfigFiles.extension(file);
        if (MEDIA.matcher(extension).matches()) {
            throw new Unsupported(
                    reference, file.getFileName() + " is not text; give an image or a PDF as the case's attachment");
        }
        return extension.matches("ya?ml")
                ? Value.of(Json.write(ConfigFiles.data(file).value()))
                : template(ConfigFiles.stripped(ConfigFiles.text(file)));
    }

    /** promptfoo drops a text's last line end, and fills the text in from the other variables. */
    private static Value template(Spec text) {
        return Value.of(Nunjucks.toMustache(text).replaceFirst("\n\\z", ""));
    }

    private static Value input(List<String> names, List<Value> values, Spec test) {
        Value.Builder given = Value.object();
        for (int i = 0; i < names.size(); i++) {
            given.put(names.get(i), values.get(i).isAbsent() ? Value.of("") : values.get(i));
        }
        Value input = given.build();
        for (int round = 0; round < MAX_ROUNDS; round++) {
            Value before = input;
            Value.Builder next = before.toBuilder();
            before.fields().forEach((name, value) -> {
                if (value.isText() && value.text().contains("{{")) {
                    next.put(name, filled(value.text(), before, test));
                }
            });
            input = next.build();
            if (input.equals(before)) {
                break;
            }
        }
        return input;
    }

    private static String filled(String template, Value input, Spec test) {
        long length = Nunjucks.variables(template).stream()
                .mapToLong(name -> Nunjucks.find(name, input).text().length())
                .sum();
        if (length > MAX_LENGTH) {
            throw new InvalidInputException(
                    test.location(), "the variables name each other, and grow past the limit of 16 MB");
        }
        return Nunjucks.render(template, input);
    }
}
