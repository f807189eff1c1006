package io.trialgate.testkit.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.trialgate.domain.Case;
import io.trialgate.domain.Response;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.Recording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicNode;

/** The duties of a {@link Recording}: those of a source of cases, and to give each trial its own response. */
public final class RecordingContract {
    private RecordingContract() {}

    /** One trial to record. Its number is from 1, and its output is null if none was recorded. */
    public record Row(Case testCase, int trial, @Nullable String output) {}

    /**
     * Tests a recording.
     *
     * @param factory records these trials, and returns what {@link Recording#cases} gives for them
     */
    public static Stream<DynamicNode> of(Function<List<Row>, CaseSource> factory) {
        return Stream.concat(
                CaseSourceContract.of(cases -> factory.apply(
                        cases.stream().map(each -> new Row(each, 1, "output")).toList())),
                Stream.of(
                        Checks.contractTest(
                                "gives each trial its output, in order",
                                () -> keeps(factory, List.of(Checks.AWKWARD, "007", "last"))),
                        Checks.contractTest(
                                "makes up no response where none was recorded",
                                () -> keeps(factory, Arrays.asList("first", null, "last")))));
    }

    private static void keeps(Function<List<Row>, CaseSource> factory, List<@Nullable String> outputs) {
        List<Case> cases = CaseSourceContract.cases(2);
        List<Row> rows = new ArrayList<>();
        for (Case each : cases) {
            for (int i = 0; i < outputs.size(); i++) {
                String output = outputs.get(i);
                rows.add(new Row(each, i + 1, output == null ? null : output + each.id()));
            }
        }
        assertEquals(
                rows.stream()
                        .map(row -> Optional.ofNullable(row.output()).map(Value::of))
                        .toList(),
                CaseSourceContract.entries(factory.apply(rows)).stream()
                        .flatMap(entry -> entry.recorded().stream())
                        .map(evidence ->
                                Optional.ofNullable(evidence.response()).map(Response::output))
                        .toList());
    }
}
