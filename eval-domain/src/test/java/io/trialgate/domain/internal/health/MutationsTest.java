package io.trialgate.domain.internal.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MutationsTest {
    @Test
    void onlyTheAnswerIsKnownToMatter() {
        List<Mutant> mutants = Mutations.ofText(Control.saying("1,200 for 3 nights is 1200"), Value.of("1200"));
        assertThat(outputs(mutants))
                .containsExactly(
                        "6,755 for 3 nights is 6755", "1,200 for 8 nights is 1200", "1,200 for 3 nights is not 1200");
        assertThat(mutants).extracting(Mutant::wrong).containsExactly(true, false, false);
    }

    @Test
    void anAnswerThatAlsoStandsInAnotherNumberMayStillBeThere() {
        assertThat(Mutations.ofText(Control.saying("18, or $18.00"), Value.of(18)))
                .noneMatch(Mutant::wrong);
    }

    @Test
    void digitsKeepTheirScriptAndYesBecomesNo() {
        assertThat(outputs(Mutations.ofText(Control.saying("１９円"), Value.MISSING)))
                .contains("６５円");
        assertThat(outputs(Mutations.ofText(Control.saying("Yes"), Value.MISSING)))
                .containsExactly("no");
    }

    @Test
    void nestedFieldsAreDroppedAndAltered() {
        Value json = Value.object()
                .put("ok", true)
                .put("sums", Value.from(List.of(1.5)))
                .build();
        assertThat(outputs(Mutations.ofJson(new Control(json, null), json, same -> same)))
                .containsExactly(
                        "{\"sums\":[1.5]}",
                        "{\"ok\":false,\"sums\":[1.5]}",
                        "{\"ok\":true,\"sums\":[]}",
                        "{\"ok\":true,\"sums\":[6.1]}");
    }

    @Test
    void aLargeReferenceHasFewMutants() {
        Value json = Value.from(IntStream.range(0, 100_000).boxed().toList());
        assertThat(Mutations.ofJson(new Control(json, null), json, same -> same))
                .hasSize(2 * Mutations.MAX_COUNT);
    }

    @Test
    void onlyWritesAreDroppedRepeatedAndAltered() {
        Control.Call read = new Control.Call("get", Value.object().build());
        Control.Call write = new Control.Call("pay", Value.from(Map.of("order", 1)));
        List<Mutant> mutants = Mutations.ofWrites(
                new Control(Value.MISSING, List.of(read, write)), place -> place == 1, place -> true);
        assertThat(mutants)
                .extracting(mutant -> mutant.control().steps())
                .containsExactly(
                        List.of(read),
                        List.of(read, write, write),
                        List.of(read, new Control.Call("pay", Value.from(Map.of("order", 6)))));
        assertThat(mutants).extracting(Mutant::wrong).containsExactly(true, false, false);
    }

    private static List<String> outputs(List<Mutant> mutants) {
        return mutants.stream().map(mutant -> mutant.control().output().text()).toList();
    }
}
