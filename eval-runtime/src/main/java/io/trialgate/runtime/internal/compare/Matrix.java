package io.trialgate.runtime.internal.compare;

import com.google.common.collect.Lists;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import io.trialgate.support.json.SpecPath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Expands an eval's {@code matrix} into its combinations. */
public final class Matrix {
    private static final String KEY = "matrix";
    public static final int MAX_VARIANTS = 100;

    private static final String EXAMPLE = "matrix: {target.model: [small, large]}";

    /** The eval with one value for each path of the matrix, and all the settings that made it so. */
    public record Combination(Spec eval, Map<String, Value> settings) {}

    private record Setting(String path, Spec value) {}

    private Matrix() {}

    /** The eval with one more path in its matrix. A value is a spec, or anything that {@link Value#from} takes. */
    public static Spec with(Spec eval, String path, List<Object> values) {
        Spec list = Spec.list(List.of(), Location.NONE);
        for (Object value : values.subList(0, Math.min(values.size(), MAX_VARIANTS + 1))) {
            list = list.plus(value);
        }
        return eval.with(KEY, eval.get(KEY).with(path, list));
    }

    /**
     * The combinations, in which the last path varies fastest. An override, which {@code eval} already holds, wins over the
     * matrix: one of a path in the matrix takes the place of its list.
     */
    public static List<Combination> expand(Spec eval, Map<String, Value> overrides) {
        Spec matrix = eval.get(KEY);
        check(matrix);
        List<String> paths = matrix.value().fields().keySet().stream()
                .filter(path -> !overrides.containsKey(path))
                .toList();
        List<List<Setting>> axes = new ArrayList<>();
        for (String path : paths) {
            axes.add(Lists.transform(matrix.get(path).oneOrMany(), value -> new Setting(path, value)));
        }
        checkSize(axes, matrix.location());
        Map<String, Value> earlier = new LinkedHashMap<>();
        overrides.forEach((path, value) -> {
            if (paths.stream().anyMatch(outer -> isWithin(path, outer))) {
                axes.add(List.of(new Setting(path, Spec.of(value, SpecPath.OPTION))));
            } else if (!isWithin(path, KEY)) {
                earlier.put(path, value);
            }
        });
        return Lists.cartesianProduct(axes).stream()
                .map(settings -> combine(eval, earlier, settings))
                .toList();
    }

    private static Combination combine(Spec eval, Map<String, Value> earlier, List<Setting> settings) {
        Spec changed = eval;
        Map<String, Value> all = new LinkedHashMap<>(earlier);
        for (Setting setting : settings) {
            changed = new SpecPath(setting.path, setting.value.location()).set(changed, setting.value);
            all.put(setting.path, setting.value.value());
        }
        return new Combination(changed, all);
    }

    private static void check(Spec matrix) {
        if (matrix.value().fields().isEmpty()) {
            throw new InvalidInputException(
                    matrix.location(),
                    (matrix.value().isAbsent()
                                    ? "the eval has no 'matrix', so there is nothing to compare; add one"
                                    : "'matrix' maps paths to lists of values")
                            + ", such as " + EXAMPLE);
        }
        Problems problems = new Problems();
        List<String> paths = List.copyOf(matrix.value().fields().keySet());
        for (int place = 0; place < paths.size() && !problems.isFull(); place++) {
            String path = paths.get(place);
            Spec values = matrix.get(path);
            String subject = "the matrix's " + Words.quote(path);
            if (!SpecPath.isValid(path) || isWithin(path, KEY)) {
                problems.add(values.location(), subject + " is no path into the eval, as in " + EXAMPLE);
            } else if (values.value().items().isEmpty()) {
                problems.add(values.location(), subject + " needs a list of values, as in " + EXAMPLE);
            } else if (new HashSet<>(values.value().items()).size()
                    < values.value().items().size()) {
                problems.add(values.location(), subject + " has the same value twice");
            } else if (paths.subList(0, place).stream().anyMatch(inner -> isWithin(inner, path))) {
                problems.add(values.location(), subject + " would undo a path within it; write it before that one");
            }
        }
        problems.check();
    }

    private static void checkSize(List<List<Setting>> axes, Location location) {
        long combinations = 1;
        for (List<Setting> axis : axes) {
            combinations *= axis.size();
            if (combinations > MAX_VARIANTS) {
                throw new InvalidInputException(
                        location,
                        "the matrix has more than the limit of " + MAX_VARIANTS
                                + " combinations; vary fewer things at a time");
            }
        }
    }

    private static boolean isWithin(String path, String outer) {
        return path.equals(outer) || path.startsWith(outer + ".");
    }
}
