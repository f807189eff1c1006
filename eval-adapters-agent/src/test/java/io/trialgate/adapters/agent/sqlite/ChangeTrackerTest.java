package io.trialgate.adapters.agent.sqlite;

import static io.trialgate.adapters.agent.fixture.Environments.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.adapters.agent.fixture.Environments;
import io.trialgate.domain.Change;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Environment;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangeTrackerTest {
    private static final String SCHEMA = """
            CREATE TABLE users(id INTEGER PRIMARY KEY, mail TEXT UNIQUE COLLATE NOCASE);
            CREATE TABLE orders(user REFERENCES users ON DELETE CASCADE ON UPDATE CASCADE);
            CREATE TABLE tags(k TEXT COLLATE NOCASE PRIMARY KEY, v UNIQUE) WITHOUT ROWID;
            CREATE TABLE "odd ""name"(k TEXT PRIMARY KEY, rowid);
            CREATE TABLE names(n); CREATE UNIQUE INDEX by_lower ON names(lower(n));
            CREATE TABLE counted(a, edits DEFAULT 0);
            CREATE TRIGGER counts AFTER UPDATE ON counted BEGIN
              UPDATE counted SET edits = CASE WHEN 1 THEN edits + 1 END; INSERT INTO names VALUES ('edited');
            END;
            CREATE TRIGGER quits AFTER INSERT ON counted BEGIN SELECT RAISE(IGNORE); END;
            CREATE VIRTUAL TABLE notes USING fts5(body);
            CREATE VIRTUAL TABLE older USING fts3(body); INSERT INTO older VALUES ('old');
            CREATE VIRTUAL TABLE newer USING fts4(body); INSERT INTO newer VALUES ('old');
            CREATE VIRTUAL TABLE boxes USING rtree(id, low, high);
            INSERT INTO users VALUES (1, 'a'), (2, 'b'); INSERT INTO orders VALUES (1);
            INSERT INTO tags VALUES ('x', 1); INSERT INTO "odd ""name" VALUES ('p', 5), ('q', 5);
            INSERT INTO names VALUES ('Ann'); INSERT INTO counted(a) VALUES (1); INSERT INTO notes VALUES ('old');
            """;
    private final Environments environments = new Environments();

    @AfterEach
    void close() {
        environments.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            DELETE FROM users WHERE id = 1 | {'users':{'deleted':[{'id':1,'mail':'a'}]},'orders':{'deleted':[{'user':1}]}}
            DELETE FROM orders | {'orders':{'deleted':[{'user':1}]}}
            REPLACE INTO users VALUES (3, 'B') | {'users':{'inserted':[{'id':3,'mail':'B'}],'deleted':[{'id':2,'mail':'b'}]}}
            REPLACE INTO users VALUES (3, 'B'); DELETE FROM users WHERE id = 3 | {'users':{'deleted':[{'id':2,'mail':'b'}]}}
            UPDATE tags SET v = 2 | {'tags':{'updated':[{'before':{'k':'x','v':1},'after':{'k':'x','v':2}}]}}
            UPDATE tags SET k = 'X' | {'tags':{'inserted':[{'k':'X','v':1}],'deleted':[{'k':'x','v':1}]}}
            REPLACE INTO tags VALUES ('y', 1) | {'tags':{'inserted':[{'k':'y','v':1}],'deleted':[{'k':'x','v':1}]}}
            REPLACE INTO names VALUES ('ANN') | {'names':{'inserted':[{'n':'ANN'}],'deleted':[{'n':'Ann'}]}}
            UPDATE counted SET a = 2 | {'counted':{'updated':[{'before':{'a':1,'edits':0},'after':{'a':2,'edits':1}}]},'names':{'inserted':[{'n':'edited'}]}}
            INSERT INTO notes VALUES ('new') | {'notes':{'inserted':[{'body':'new'}]}}
            INSERT INTO counted VALUES (2, 0) | {'counted':{'inserted':[{'a':2,'edits':0}]}}
            INSERT INTO users VALUES (2, 'c') ON CONFLICT DO UPDATE SET mail = 'c' | {'users':{'updated':[{'before':{'id':2,'mail':'b'},'after':{'id':2,'mail':'c'}}]}}
            DELETE FROM older | {'older':{'deleted':[{'body':'old'}]}}
            DELETE FROM newer | {'newer':{'deleted':[{'body':'old'}]}}
            INSERT INTO boxes VALUES (1, 2, 3) | {'boxes':{'inserted':[{'id':1,'low':2,'high':3}]}}
            DELETE FROM notes | {'notes':{'deleted':[{'body':'old'}]}}
            CREATE TABLE n(a); INSERT INTO n VALUES (1) | {'n':{'inserted':[{'a':1}],'schema':{'before':null,'after':'CREATE TABLE n(a)'}}}
            DROP INDEX by_lower | {'names':{'schema':{'before':'CREATE TABLE names(n);\\nCREATE UNIQUE INDEX by_lower ON names(lower(n))','after':'CREATE TABLE names(n)'}}}
            DROP TABLE notes; CREATE VIRTUAL TABLE notes USING fts5(body) | {'notes':{'deleted':[{'body':'old'}]}}
            UPDATE users SET mail = mail | {}
            REPLACE INTO "odd ""name" VALUES ('p', 5) | {}
            INSERT INTO orders VALUES (2); DELETE FROM orders WHERE user = 2 | {}
            INSERT INTO orders VALUES (2); INSERT INTO orders VALUES (9) | {}
            """)
    void seesEveryChangeOnceAndNothingElse(String sql, String expected) throws Exception {
        Environment environment =
                environments.load(Path.of(""), "sqlite", SCHEMA, sql, "INSERT INTO tags VALUES ('z', 9)");
        try (var instance = environment.open(Value.MISSING)) {
            instance.call("0", Value.MISSING);
            Value.Builder changes = Value.object();
            instance.changes().forEach(change -> changes.put(change.place(), change.detail()));
            assertThat(changes.build()).isEqualTo(json(expected));
            assertThat(instance.changes()).isEmpty();
            instance.call("1", Value.MISSING);
            assertThat(instance.changes()).containsExactly(new Change("tags", json("{'inserted':[{'k':'z','v':9}]}")));
        }
    }

    @Test
    void followsATableThatIsAltered() throws Exception {
        String[] tools = {"INSERT INTO t(a) VALUES (:a)", "ALTER TABLE t ADD b DEFAULT 0", "ALTER TABLE t RENAME TO u"};
        try (var instance = environments
                .load(Path.of(""), "sqlite", "CREATE TABLE t(a);", tools)
                .open(Value.MISSING)) {
            instance.call("0", json("{'a':1}"));
            assertThat(instance.changes()).hasSize(1);
            assertThat(instance.state("t")).isEqualTo(json("[{'a':1}]"));
            instance.call("1", Value.MISSING);
            assertThat(instance.changes().get(0).detail().get("updated"))
                    .isEqualTo(json("[{'before':{'a':1},'after':{'a':1,'b':0}}]"));
            instance.call("0", json("{'a':2}"));
            assertThat(instance.changes()).containsExactly(new Change("t", json("{'inserted':[{'a':2,'b':0}]}")));
            assertThat(instance.state("t")).isEqualTo(json("[{'a':1,'b':0},{'a':2,'b':0}]"));
            instance.call("2", Value.MISSING);
            assertThat(instance.changes().stream().map(Change::place)).containsExactly("t", "u");
            assertThat(instance.call("0", json("{'a':3}")).text()).isEqualTo("Error: no such table: t");
        }
    }

    @Test
    void aLargeChangeIsListedInPart() throws Exception {
        Environment environment = environments.load(
                Path.of(""),
                "sqlite",
                "CREATE TABLE t AS WITH RECURSIVE n(a) AS (SELECT 1 UNION ALL SELECT a + 1 FROM n LIMIT 21000) SELECT a FROM n;",
                "UPDATE t SET a = iif(a = 21000, 0, a)",
                "DELETE FROM t");
        try (var instance = environment.open(Value.MISSING)) {
            instance.call("0", Value.MISSING);
            assertThat(instance.changes().get(0).detail())
                    .isEqualTo(json("{'updated':[{'before':{'a':21000},'after':{'a':0}}]}"));
            instance.call("1", Value.MISSING);
            Value detail = instance.changes().get(0).detail();
            assertThat(detail.get("deleted").items()).hasSize(100);
            assertThat(detail.get("truncated")).isEqualTo(Value.TRUE);
        }
    }

    @Test
    void aChangeThroughAnotherConnectionIsSeen() throws Exception {
        try (var instance = environments
                        .load(Path.of(""), "sqlite", SCHEMA, "SELECT 1")
                        .open(Value.MISSING);
                var other = DriverManager.getConnection(
                        "jdbc:sqlite:" + instance.workdir().orElseThrow().resolveSibling("state.db"));
                var statement = other.createStatement()) {
            statement.execute("DELETE FROM orders");

            assertThat(instance.changes()).extracting(Change::place).containsExactly("orders");
        }
    }

    @Test
    void agreesWithComparingWholeStates() throws Exception {
        String[] tools = {
            "REPLACE INTO users VALUES (:a, :b)",
            "UPDATE OR REPLACE users SET id = :a WHERE mail = :b",
            "UPDATE OR IGNORE users SET mail = :a",
            "INSERT INTO orders VALUES (:a)",
            "DELETE FROM users WHERE id > :a",
            "REPLACE INTO tags VALUES (:a, :b)",
            "UPDATE OR REPLACE tags SET v = :a WHERE k = :b",
            "DELETE FROM tags"
        };
        Random random = new Random(5);
        try (var instance =
                environments.load(Path.of(""), "sqlite", SCHEMA, tools).open(Value.MISSING)) {
            for (int step = 0; step < 400; step++) {
                Value before = instance.state();
                instance.call(
                        String.valueOf(random.nextInt(tools.length)),
                        Value.from(Map.of("a", random.nextInt(5), "b", random.nextInt(5))));
                Value after = instance.state();
                assertThat(instance.changes().stream().map(Change::place))
                        .containsExactlyElementsOf(after.fields().keySet().stream()
                                .filter(table -> !after.get(table).equals(before.get(table)))
                                .toList());
            }
        }
    }
}
