package io.trialgate.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableMultimap;
import com.google.common.collect.Multimap;
import io.trialgate.domain.Case;
import io.trialgate.domain.Permissions;
import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.Value;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Environment;
import io.trialgate.ports.Target;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;

@SuppressWarnings({"UnusedVariable", "UnnecessaryLambda"}) // The fields are read as the state, or left out of it.
class WorldTest {
    @Test
    void anObjectThatIsGivenTwiceIsRefusedAndItsConstantsAreNot() {
        List<Integer> shared = new ArrayList<>();
        Suite twice = Evals.suite("s", Evals.RIGHT).trials(2);
        World<List<Integer>> singleton = World.of("1", fixture -> shared, log -> Map.of());
        World<List<Integer>> fresh = World.of("1", () -> new ArrayList<>(List.of(7)));

        assertThatThrownBy(() -> Evals.run(
                                Evals.draft(Evals.ECHO, twice)
                                        .environment(singleton)
                                        .build(),
                                new RunOptions())
                        .requirePass())
                .hasMessageContaining("twice");
        assertThat(Evals.statuses(Evals.run(
                        Evals.draft(Evals.ECHO, twice).environment(fresh).build(), new RunOptions())))
                .hasSize(2)
                .allMatch(status -> status.contains("PASSED"));
    }

    record Start(List<Integer> refunded) {}

    static final class Order {
        private final LocalDate due = LocalDate.of(2030, 1, 2);
        private final Shop shop;

        Order(Shop shop) {
            this.shop = shop;
        }
    }

    static final class Repository {
        private final Map<Integer, Order> orders = new HashMap<>();
    }

    static final class Shop {
        private static int made;
        private final Clock clock = Clock.systemUTC();
        private final Runnable listener = () -> made++;
        private final transient AtomicInteger reads = new AtomicInteger();
        private final Set<String> tags = new LinkedHashSet<>(List.of("b", "a"));
        private final Repository repository = new Repository();
        private final List<Integer> refunds = new ArrayList<>();

        Shop() {
            repository.orders.put(7, new Order(this));
        }

        Shop(Start start) {
            refunds.addAll(start.refunded());
        }
    }

    static final class Remote {
        private final int limit = 5;
        private final IntConsumer client = order -> {};
    }

    private static final World<Shop> SHOP = World.of("1", Shop::new)
            .toolsOf(sample -> Map.of(Tool.write("refund", "Refund."), (shop, arguments) -> shop.refunds.add(7)));
    private static final Target AGENT =
            Target.agent((task, attempt) -> attempt.call("refund", Map.of()).text());
    private static final Suite REFUNDS =
            Suite.regression("s").grader(Graders.jsonEquals().with("actual", "/state/refunds"));

    @Test
    void theStateIsTheDataInItsFields() throws Exception {
        assertThat(state(SHOP))
                .hasToString("{\"refunds\":[],\"repository\":{\"orders\":{\"7\":{\"due\":\"2030-01-02\"}}},"
                        + "\"tags\":[\"a\",\"b\"]}");
        assertThat(state(SHOP.state(shop -> new Start(shop.refunds)))).hasToString("{\"refunded\":[]}");
    }

    @Test
    void severalObjectsShowTheirDataTogether() throws Exception {
        record Mail(List<String> tags, List<String> sent) {}

        assertThat(state(World.of("1", () -> List.of(new Shop(), new Mail(List.of(), List.of()))))
                        .fields())
                .containsOnlyKeys("Shop.tags", "repository", "refunds", "Mail.tags", "sent");
    }

    @Test
    void noDataHidesOtherDataOfItsName() throws Exception {
        record Account(int balance, Map<Object, String> notes) {}

        Value state = state(World.of(
                "1", () -> List.of(new Account(1, ImmutableMap.of(7, "a", "7", "b")), new Account(2, Map.of()))));

        assertThat(state.get("Account.balance")).isEqualTo(Value.of(1));
        assertThat(state.get("Account.balance#2")).isEqualTo(Value.of(2));
        assertThat(state.get("Account.notes")).hasToString("{\"7\":\"a\",\"7#2\":\"b\"}");
    }

    @Test
    void usualHoldersOfDataAreRead() throws Exception {
        record Hall(Multimap<String, Integer> booked, BitSet seats, OptionalInt last, double best) {}

        assertThat(state(World.of(
                        "1",
                        () -> new Hall(ImmutableMultimap.of("kim", 3), new BitSet(), OptionalInt.of(3), Double.NaN))))
                .hasToString("{\"best\":\"NaN\",\"booked\":{\"kim\":[3]},\"last\":3,\"seats\":\"{}\"}");
    }

    @Test
    void aKeyThatTheObjectWasMadeWithIsLeftOutButOneThatAToolCouldWriteIsNot() throws Exception {
        record Mail(String body) {}
        record Mailer(String apiKey, String host, List<Mail> sent) {}
        String key = "sk-" + "Zq7".repeat(12);

        Value state = state(World.of("1", () -> new Mailer(key, "mail", List.of(new Mail(key)))));

        assertThat(state.fields()).containsOnlyKeys("host", "sent");
        assertThat(state.at("/sent/0/body").text()).isEqualTo(key);
    }

    @Test
    void aListAmongSeveralObjectsIsRead() throws Exception {
        assertThat(state(World.of("1", () -> List.of(new Shop(), new ArrayList<>(List.of(3)))))
                        .get("ArrayList"))
                .hasToString("[3]");
    }

    @Test
    void whatCannotBeReadIsRefusedWithTheCure() {
        record Person(List<Object> friends) {}
        List<Object> everyone = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            everyone.add(new Person(new ArrayList<>()));
        }
        everyone.forEach(person -> ((Person) person).friends().addAll(everyone));
        Runnable listener = () -> {};

        assertThatThrownBy(() -> state(World.of("1", () -> new Person(everyone))))
                .hasMessageContaining("too closely linked");
        assertThatThrownBy(() -> state(World.of("1", () -> new Person(List.of(listener)))))
                .hasMessageContaining("make its field transient");
    }

    @Test
    void aProxyShowsNoState() {
        class Shop$$Proxy {
            private boolean bound;
        }

        assertThat(((Environment) World.of("1", () -> new Shop$$Proxy()).provider()).showsState())
                .isFalse();
    }

    @Test
    void aFixtureIsTypedAndNeverIgnored() {
        Suite suite = REFUNDS.cases(Case.builder()
                .input("Go.")
                .expected(List.of(3, 7))
                .fixture(new Start(List.of(3)))
                .build());

        assertThat(run(SHOP.fixture(Start.class, Shop::new), suite).status()).isEqualTo(Status.PASSED);
        assertThatThrownBy(() -> run(SHOP, suite)).hasMessageContaining("takes no fixture");
    }

    @Test
    void aReadOnlyToolMayNotWrite() {
        TrialRecord trial = run(SHOP.readOnly("refund"), REFUNDS.cases(Case.of("Go.", List.of(7))));

        assertThat(trial.status()).isEqualTo(Status.FAILED);
        assertThatThrownBy(() -> SHOP.readOnly("refnud")).hasMessageContaining("refund");
    }

    @Test
    void anObjectWithNoStateServesOnlyEvalsThatNeedNone() {
        World<Remote> remote = World.of("1", Remote::new).tool(Tool.write("refund", "Refund."), (world, none) -> "ok");
        Suite plain = Suite.regression("s").cases(Case.of("Go.", "ok")).grader(Graders.contains());

        assertThat(run(remote, plain).status()).isEqualTo(Status.PASSED);
        assertThatThrownBy(() -> run(remote, plain.permissions(Permissions.UNLIMITED.allowChanges("refunds"))))
                .hasMessageContaining("World.state(…)");
        assertThatThrownBy(() -> run(remote, REFUNDS.cases(Case.of("Go.", List.of()))))
                .hasMessageContaining("World.state(…)");
    }

    @Test
    void aSharedObjectIsRefused() {
        Shop singleton = new Shop();

        assertThatThrownBy(() -> run(World.of("1", () -> singleton), REFUNDS.cases(Case.of("Go.", List.of()))))
                .hasMessageContaining("the same Shop twice");
    }

    private static Value state(World<?> world) throws Exception {
        try (Environment.Instance instance = ((Environment) world.provider()).open(Value.MISSING)) {
            return instance.state();
        }
    }

    private static TrialRecord run(World<?> world, Suite suite) {
        return Evals.only(Evals.run(Evals.draft(AGENT, suite).environment(world).build(), new RunOptions()));
    }
}
