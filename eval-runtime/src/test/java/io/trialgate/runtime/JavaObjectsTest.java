package io.trialgate.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Sets;
import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.Value;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Target;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaObjectsTest {
    record Stock(Map<Object, Integer> counts) {}

    @Test
    void aKeyWithNoTextOfItsOwnIsRefusedInsideARecordToo() {
        assertThatThrownBy(() -> Value.from(new Stock(Map.of(new Object() {}, 1))))
                .hasMessageContaining("cannot be a map's key");
        assertThat(Value.from(new Stock(Map.of(UUID.nameUUIDFromBytes(new byte[0]), 1)))
                        .at("/counts")
                        .fields())
                .hasSize(1);
    }

    enum Size {
        SMALL,
        LARGE;

        @Override
        public String toString() {
            return "a size";
        }
    }

    record Order(int id, Size size, LocalDate due, List<BigDecimal> prices, Optional<String> note) {}

    record Refund(int order) {}

    public static final class Customer {
        private String name = "";

        @JsonProperty("full_name")
        public String getName() {
            return name;
        }

        public void setName(String name) {
            this.name = name;
        }
    }

    public static final class Review {
        @JsonAlias("ok")
        public boolean approved;

        public BigDecimal price = BigDecimal.ZERO;
        public LocalDate due = LocalDate.EPOCH;
    }

    private static final Order ORDER = new Order(
            7, Size.LARGE, LocalDate.of(2030, 1, 2), List.of(new BigDecimal("9007199254740993.10")), Optional.empty());

    @Test
    void recordsEnumsTimesAndBeansGoBothWays() {
        Customer customer = new Customer();
        customer.setName("Kim");
        OffsetDateTime time = OffsetDateTime.parse("2030-01-02T03:04:05+09:00");

        assertThat(Json.write(Value.from(ORDER)))
                .isEqualTo(
                        "{\"id\":7,\"size\":\"LARGE\",\"due\":\"2030-01-02\",\"prices\":[9007199254740993.10],\"note\":null}");
        assertThat(Value.from(ORDER).as(Order.class)).isEqualTo(ORDER);
        assertThat(Value.from(List.of(ORDER)).asListOf(Order.class)).containsExactly(ORDER);
        assertThat(Value.from(customer)).hasToString("{\"full_name\":\"Kim\"}");
        assertThat(Value.from(customer).as(Customer.class).getName()).isEqualTo("Kim");
        assertThat(Value.from(time).as(OffsetDateTime.class)).isEqualTo(time);
        assertThat(Value.from(Map.of("wait", Duration.ofMinutes(2), "ids", new int[] {1})))
                .hasToString("{\"ids\":[1],\"wait\":\"PT2M\"}");
        assertThat(Value.of(" {\"order\": 7}").as(Refund.class)).isEqualTo(new Refund(7));
        assertThat(Value.of("7").as(int.class)).isEqualTo(7);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"order": 7, "amount": 1} | at /amount
            {"order": 7.5}            | at /order
            {}                        | at /order
            {"order": 7} and more     | it is not JSON
            seven                     | it does not fit Refund
            """)
    void whatOnlyPartlyFitsIsRefused(String text, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Value.of(text).as(Refund.class))
                .withMessageContaining(message);
    }

    @Test
    void aSetWithNoOrderIsTheSameInEveryJvm() {
        record Tagged(Set<Object> tags) {}
        Set<Object> hashed = new HashSet<>(List.of("p", "a", Size.SMALL, Size.LARGE));
        Set<Object> ranked = new LinkedHashSet<>(List.of("p", "a"));
        Set<Object> circle = Sets.newIdentityHashSet();
        circle.add(new Tagged(circle));

        assertThat(Value.from(hashed)).isEqualTo(Value.from(List.of("LARGE", "SMALL", "a", "p")));
        assertThat(Value.from(new Tagged(hashed)).get("tags")).isEqualTo(Value.from(hashed));
        assertThat(Value.from(new Tagged(ranked)).get("tags")).isEqualTo(Value.from(List.of("p", "a")));
        assertThatIllegalArgumentException().isThrownBy(() -> Value.from(new Tagged(circle)));
    }

    @Test
    void aMapLosesNoEntryAndHasNoHashCodeForAKey() {
        assertThat(Value.from(Map.of(Size.SMALL, 1, Size.LARGE, 2))).hasToString("{\"LARGE\":2,\"SMALL\":1}");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Value.from(Map.of(1, "a", "1", "b")))
                .withMessageContaining("two keys");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Value.from(Map.of(new Customer(), 1)))
                .withMessageContaining("no toString");
    }

    @Test
    void aBeanIsGivenNothingThatWasNotSaid() {
        Review review = Value.of("{\"ok\": true, \"price\": 1.10}").as(Review.class);

        assertThat(review.approved).isTrue();
        assertThat(review.price).isEqualTo(new BigDecimal("1.10"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Value.of("[{}]").asListOf(Review.class))
                .withMessageContaining("at /0: 'approved' is missing");
        for (String text : List.of(
                "{\"approved\": 2}",
                "{\"approved\": true, \"due\": 5}",
                "{\"approved\": true, \"due\": \"2030-01-02T23:00:00\"}")) {
            assertThatIllegalArgumentException()
                    .as(text)
                    .isThrownBy(() -> Value.of(text).as(Review.class));
        }
    }

    @Test
    void whatIsNoDataIsRefused() {
        record Holder(Object held) {}
        List<Object> circle = new ArrayList<>();
        Holder circular = new Holder(circle);
        circle.add(circular);
        Runnable lambda = () -> {};

        assertThatIllegalArgumentException()
                .isThrownBy(() -> Value.from(new Holder(new CompletableFuture<>())))
                .withMessageContaining("at /held: give the result");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Value.from(circular))
                .withMessageContaining("refers back to itself");
        for (Object object : List.of(new Object(), lambda, new Holder(Double.NaN), new IOException())) {
            assertThatIllegalArgumentException().as(object.getClass().getName()).isThrownBy(() -> Value.from(object));
        }
    }

    @Test
    void aHoldoutThatDoesNotFitIsNotQuoted() {
        Case unfit = Case.of("odd", Map.of("order", "canary"), "yes");
        for (SuiteKind kind : List.of(SuiteKind.HOLDOUT, SuiteKind.REGRESSION)) {
            Eval eval = Eval.builder("typed")
                    .target(Target.of(Refund.class, refund -> "yes"))
                    .suite(Suite.of(kind, "s").cases(unfit).grader(Graders.contains()))
                    .build();
            try (Trialgate trialgate = Trialgate.builder().build()) {
                assertThatThrownBy(() -> trialgate.run(eval, new RunOptions().holdout()))
                        .hasMessageContaining("does not fit Refund at /order")
                        .matches(refusal -> refusal.getMessage().contains("canary") == (kind != SuiteKind.HOLDOUT));
            }
        }
    }

    @Test
    void inputsKeysOutputsAndArgumentsAreTyped() {
        World<List<Refund>> shop = World.<List<Refund>>of(
                        "1", fixture -> new ArrayList<>(), refunds -> Map.of("refunds", refunds))
                .tool(Tool.write("refund", "Refund."), Refund.class, List::add);
        Target agent = Target.agent((task, attempt) -> {
            Refund refund = new Refund(task.input(Order.class).id());
            return attempt.call("refund", Map.of("order", "many")).failed()
                            && !attempt.call("refund", refund).failed()
                    ? refund
                    : "no";
        });
        Suite suite = Suite.regression("s")
                .cases(Case.of(ORDER, new Refund(7)))
                .grader(Graders.jsonEquals())
                .grader(Graders.jsonEquals().with("actual", "/state/refunds/0"))
                .grader(
                        "typed",
                        "1",
                        trial -> trial.actual(Refund.class).equals(trial.expected(Refund.class))
                                ? Grade.pass()
                                : Grade.fail("differs"));

        TrialRecord trial =
                Evals.only(Evals.run(Evals.draft(agent, suite).environment(shop).build(), new RunOptions()));

        assertThat(trial.status()).isEqualTo(Status.PASSED);
        assertThat(trial.output().as(Refund.class)).isEqualTo(new Refund(7));
    }

    @Test
    void anInputThatDoesNotFitIsRefusedAndAnOutputThatDoesNotFitFails() {
        Target typed = Target.of(Refund.class, refund -> "done");
        Suite suite = Suite.regression("s")
                .grader(
                        "typed",
                        "1",
                        trial -> trial.actual(Refund.class).order() > 0 ? Grade.pass() : Grade.fail("none"));

        assertThatThrownBy(() -> Evals.run(typed, suite.cases(Case.of("a", ORDER, "x"))))
                .hasMessageContaining("case \"a\" cannot be run: it does not fit Refund");
        assertThat(Evals.only(Evals.run(typed, suite.cases(Case.of(new Refund(7), "x"))))
                        .status())
                .isEqualTo(Status.FAILED);
    }
}
