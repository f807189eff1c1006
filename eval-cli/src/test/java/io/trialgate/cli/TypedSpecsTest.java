package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.trialgate.domain.Effect;
import io.trialgate.domain.Permissions;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.privacy.Secrets;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.grader.judge.Judges;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Tool;
import io.trialgate.specs.GraderSpec;
import io.trialgate.specs.ProvenanceSpec;
import io.trialgate.specs.Specs;
import io.trialgate.specs.TargetSpec;
import io.trialgate.support.json.Json;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.platform.commons.support.ReflectionSupport;

/** Calls every method of every builder, and compares the keys that they set with the eval file's schema. */
class TypedSpecsTest {
    private static final Value SCHEMA = assertDoesNotThrow(() -> Json.parse(Bundled.text(SchemaCommand.FILE)))
            .get("definitions");

    private static final Map<Class<?>, Object> ARGUMENTS = Map.ofEntries(
            Map.entry(String.class, "text"),
            Map.entry(Object.class, "text"),
            Map.entry(String[].class, new String[] {"a", "b"}),
            Map.entry(int.class, 1),
            Map.entry(double.class, 0.75),
            Map.entry(boolean.class, true),
            Map.entry(BigDecimal.class, BigDecimal.ONE),
            Map.entry(Duration.class, Duration.ofSeconds(2)),
            Map.entry(LocalDate.class, LocalDate.of(2030, 1, 2)),
            Map.entry(Path.class, Path.of("cases.csv")),
            Map.entry(Charset.class, StandardCharsets.UTF_16),
            Map.entry(Map.class, Map.of("a", "b")),
            Map.entry(List.class, List.of("a")),
            Map.entry(Spec.class, Spec.type("other")),
            Map.entry(Spec[].class, new Spec[] {Spec.type("other")}),
            Map.entry(Secrets.Kind[].class, new Secrets.Kind[] {Secrets.Kind.EMAIL}),
            Map.entry(Effect.class, Effect.READ),
            Map.entry(Check.class, Check.SECRET_IN_CASE),
            Map.entry(Permissions.class, new Permissions(List.of(), List.of(), List.of(Effect.SEND), List.of())),
            Map.entry(UnaryOperator.class, (UnaryOperator<Spec>) keys -> keys.with("source", "text")));

    static Stream<String> types() {
        return SCHEMA.fields().keySet().stream().filter(name -> name.contains("."));
    }

    @ParameterizedTest
    @MethodSource("types")
    void everyKeyOfATypeHasAMethodAndNoMethodSetsAnother(String definition) {
        List<Value> set = new ArrayList<>();
        for (Class<?> factory : List.of(Specs.class, Graders.class, Judges.class)) {
            for (Method entry : factory.getDeclaredMethods()) {
                if (Modifier.isPublic(entry.getModifiers())
                        && call(entry, factory) instanceof Spec start
                        && definition.equals(
                                kind(start) + "." + start.get("type").text())) {
                    set.add(start.value());
                    changed(start).forEach(each -> set.add(((Spec) each).value()));
                }
            }
        }
        Set<String> keys = keys(definition);
        if (keys.contains("model")) {
            keys.addAll(keys("simulated_user"));
            keys.addAll(keys("embedding"));
        }
        assertThat(keysOf(set.stream())).containsExactlyInAnyOrderElementsOf(keys);
        SCHEMA.get(definition).get("properties").fields().forEach((key, schema) -> {
            if (schema.get("enum").isList()) {
                assertThat(set.stream().map(each -> each.get(key)).filter(each -> !each.isMissing()))
                        .isSubsetOf(schema.get("enum").items());
            }
        });
    }

    @Test
    void soHasEveryKeyOfASuiteAndOfATool() {
        assertThat(keysOf(changed(Suite.regression("faq")).map(TypedSpecsTest::written)))
                .containsExactlyInAnyOrderElementsOf(keys("suite"));
        assertThat(keysOf(changed(Tool.named("refund")).map(TypedSpecsTest::written)))
                .containsExactlyInAnyOrderElementsOf(keys("tool"));
    }

    @Test
    void soHasEveryKeyOfAPriceADimensionAndAProvenance() {
        assertThat(keysOf(changed(Specs.recorded())
                        .map(each -> ((Spec) each).value().get("price"))))
                .containsExactlyInAnyOrderElementsOf(keys("price"));
        assertThat(keysOf(changed(Judges.dimension("tone", "It is kind.", 3)).map(each -> ((Spec) each).value())))
                .containsExactlyInAnyOrderElementsOf(SCHEMA.get("grader.rubric")
                        .get("properties")
                        .get("dimensions")
                        .get("items")
                        .get("properties")
                        .fields()
                        .keySet());
        assertThat(keysOf(changed(new ProvenanceSpec(Spec.object(Map.of(), Location.NONE)))
                        .map(each -> ((Spec) each).value())))
                .containsExactlyInAnyOrderElementsOf(keys("provenance"));
    }

    @Test
    void soHasEveryKeyOfARule() {
        Rule.Step rate = Rule.passRate();
        Stream<Object> rules = Stream.concat(
                changed(rate.atLeast(0.5)),
                Stream.of(
                        rate.atMost(1),
                        rate.maxDrop(0),
                        rate.maxRise(0),
                        Rule.require("a"),
                        Rule.suites(SuiteKind.CRITICAL)));
        assertThat(keysOf(rules.map(rule -> ((Rule) rule).toValue())))
                .containsExactlyInAnyOrderElementsOf(keys("rule"));
    }

    private static String kind(Spec spec) {
        return spec instanceof GraderSpec<?> ? "grader" : spec instanceof TargetSpec<?> ? "target" : "environment";
    }

    /** What each of a builder's typed methods makes of it. */
    private static Stream<Object> changed(Object builder) {
        return Stream.of(builder.getClass().getMethods())
                .filter(method -> !Modifier.isStatic(method.getModifiers())
                        && !method.getName().equals("with")
                        && method.getDeclaringClass() != Spec.class
                        && method.getReturnType().isInstance(builder)
                        && ARGUMENTS.keySet().containsAll(List.of(method.getParameterTypes())))
                .map(method -> call(method, builder));
    }

    private static Object call(Method method, Object builder) {
        return ReflectionSupport.invokeMethod(
                method,
                builder,
                Stream.of(method.getParameterTypes()).map(ARGUMENTS::get).toArray());
    }

    /** The keys of a suite or a tool, which are not public. */
    private static Value written(Object builder) {
        return ((Spec) call(
                        ReflectionSupport.findMethod(builder.getClass(), "spec").orElseThrow(), builder))
                .value();
    }

    private static Set<String> keys(String definition) {
        return new HashSet<>(SCHEMA.get(definition).get("properties").fields().keySet());
    }

    private static Stream<String> keysOf(Stream<Value> blocks) {
        return blocks.flatMap(block -> block.fields().keySet().stream()).distinct();
    }
}
