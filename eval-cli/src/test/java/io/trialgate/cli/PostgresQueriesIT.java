package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.runtime.Approval;
import io.trialgate.runtime.CaseInRun;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Purge;
import io.trialgate.runtime.Queries;
import io.trialgate.runtime.ReleaseEvent;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.TrialQuery;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresQueriesIT {
    @TempDir
    Path folder;

    @Test
    void queriesFollowWhatAnotherMachineWrites() throws Exception {
        try (PostgresServer server = new PostgresServer();
                Trialgate writer =
                        Trialgate.builder().store(server.store("team")).build();
                Trialgate reader =
                        Trialgate.builder().store(server.store("team")).build()) {
            Queries queries = reader.queries();
            assertThat(queries.evals()).isEmpty();

            Run before = writer.run(answering("Paris"));
            writer.releases().promote(before, Approval.by("ann"));
            String after = writer.run(answering("Lyon"), new RunOptions().baseline(before))
                    .id();
            TrialQuery search = new TrialQuery().regressed().search("lyon");
            assertThat(queries.evals().get(0).promoted()).isPresent();
            assertThat(queries.runs("cities", 1, 10).total()).isEqualTo(2);
            assertThat(queries.trials(after, search, 1, 10).page().total()).isOne();
            assertThat(queries.caseOf(after, "s", "france").orElseThrow().baseline())
                    .map(trial -> trial.output().text())
                    .containsExactly("Paris");
            assertThat(queries.sideBySide(List.of(before.id(), after), 1, 10).disagreements())
                    .isOne();
            assertThat(queries.releases(1, 10).items())
                    .map(ReleaseEvent::kind)
                    .containsExactly(ReleaseEvent.Kind.PROMOTION_IN_FORCE);

            writer.purge(Purge.ofRun(after).by("ann").because("asked"));
            assertThat(queries.trials(after, search, 1, 10).page().total()).isZero();
            assertThat(queries.caseHistory("cities", "s", "france", 1, 10).items().stream()
                            .map(CaseInRun::trials)
                            .toList()
                            .toString())
                    .contains("PURGED")
                    .doesNotContain("Lyon", "Paris");
        }
    }

    private Eval answering(String output) throws IOException {
        return Eval.from(Files.writeString(folder.resolve("eval.yaml"), """
                name: cities
                target: {type: recorded, identity: {git: one}}
                suites: [{name: s, graders: [equals], cases: [{id: france, input: Its capital, expected: Paris, output: %s}]}]
                """.formatted(output)))
                .build();
    }
}
