package io.trialgate.grader.cel;

import com.google.errorprone.annotations.Immutable;
import dev.cel.common.CelErrorCode;
import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOptions;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.types.SimpleType;
import dev.cel.common.values.NullValue;
import dev.cel.compiler.CelCompiler;
import dev.cel.compiler.CelCompilerBuilder;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelEvaluationExceptionBuilder;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeBuilder;
import dev.cel.runtime.CelRuntimeFactory;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.TrialView;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;

/** Sets up CEL for graders: with its macros, its string and math functions, and mixed arithmetic. */
final class CelSetup {
    static final int MAX_ITERATIONS = 1_000_000;
    /** Stands in for CEL's division, which would make 0 of 9 / 10 and 0.9 of 9.0 / 10. */
    static final String DIVIDE = "@divide";

    private static final CelOptions OPTIONS = CelOptions.current()
            .enableHeterogeneousNumericComparisons(true)
            .comprehensionMaxIterations(MAX_ITERATIONS)
            .build();
    /** JSON does not tell 2 from 2.0, so an expression's author cannot know which will come. */
    private static final Map<String, Operation> ARITHMETIC =
            Map.of("_+_", (a, b) -> a + b, "_-_", (a, b) -> a - b, "_*_", (a, b) -> a * b);

    private static final BigDecimal MAX_INT = BigDecimal.valueOf(Long.MAX_VALUE);

    static final CelCompiler COMPILER = compiler();
    static final CelRuntime RUNTIME = runtime();

    @Immutable
    private interface Operation {
        double apply(double a, double b);
    }

    private CelSetup() {}

    /** The value in the Java types that CEL reads. */
    static Object valueOf(Value value) {
        return switch (value.kind()) {
            case TEXT -> value.text();
            case BOOLEAN -> value.isTrue();
            case NUMBER -> number(value.number());
            case NULL, MISSING -> NullValue.NULL_VALUE;
            case LIST -> value.items().stream().map(CelSetup::valueOf).toList();
            case OBJECT -> {
                Map<String, Object> fields = new LinkedHashMap<>();
                value.fields().forEach((name, field) -> fields.put(name, valueOf(field)));
                yield fields;
            }
        };
    }

    private static Object number(BigDecimal number) {
        if (number.scale() <= 0 && number.abs().compareTo(MAX_INT) <= 0) {
            return number.longValue();
        }
        return number.doubleValue();
    }

    private static CelCompiler compiler() {
        CelCompilerBuilder compiler = CelCompilerFactory.standardCelCompilerBuilder()
                .setOptions(OPTIONS)
                .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
                .addLibraries(CelExtensions.strings(), CelExtensions.math())
                .setResultType(SimpleType.BOOL);
        for (String part : TrialView.PARTS) {
            compiler.addVar(new Variable(part, false).name(), SimpleType.DYN)
                    .addVar(new Variable(part, true).name(), SimpleType.DYN);
        }
        for (String operator : ARITHMETIC.keySet()) {
            compiler.addFunctionDeclarations(CelFunctionDecl.newFunctionDeclaration(
                    operator,
                    CelOverloadDecl.newGlobalOverload(
                            operator + "int_double", SimpleType.DOUBLE, SimpleType.INT, SimpleType.DOUBLE),
                    CelOverloadDecl.newGlobalOverload(
                            operator + "double_int", SimpleType.DOUBLE, SimpleType.DOUBLE, SimpleType.INT)));
        }
        compiler.addFunctionDeclarations(CelFunctionDecl.newFunctionDeclaration(
                DIVIDE, CelOverloadDecl.newGlobalOverload(DIVIDE, SimpleType.DYN, SimpleType.DYN, SimpleType.DYN)));
        return compiler.build();
    }

    // The newer planner does not dispatch to overloads added to the standard operators.
    @SuppressWarnings("deprecation")
    private static CelRuntime runtime() {
        CelRuntimeBuilder runtime = CelRuntimeFactory.legacyCelRuntimeBuilder()
                .setOptions(OPTIONS)
                .addLibraries(CelExtensions.strings(), CelExtensions.math());
        ARITHMETIC.forEach((operator, operation) -> runtime.addFunctionBindings(
                CelFunctionBinding.from(
                        operator + "int_double",
                        Long.class,
                        Double.class,
                        (a, b) -> operation.apply(a.doubleValue(), b)),
                CelFunctionBinding.from(
                        operator + "double_int",
                        Double.class,
                        Long.class,
                        (a, b) -> operation.apply(a, b.doubleValue()))));
        runtime.addFunctionBindings(CelFunctionBinding.from(DIVIDE, Number.class, Number.class, CelSetup::divide));
        return runtime.build();
    }

    private static double divide(Number dividend, Number divisor) throws CelEvaluationException {
        if (divisor.doubleValue() == 0) {
            throw CelEvaluationExceptionBuilder.newBuilder("division by zero")
                    .setErrorCode(CelErrorCode.DIVIDE_BY_ZERO)
                    .build();
        }
        return dividend.doubleValue() / divisor.doubleValue();
    }
}
