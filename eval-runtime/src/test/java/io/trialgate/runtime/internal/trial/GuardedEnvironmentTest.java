package io.trialgate.runtime.internal.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Change;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Environment;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.ToolResult;
import io.trialgate.runtime.internal.call.RetryingCaller;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class GuardedEnvironmentTest {
    private static final Duration PATIENCE = Duration.ofMillis(20);

    @Test
    void anEnvironmentThatNeverOpensIsAnOutage() {
        Environment stuck = new Opening(() -> {
            new CountDownLatch(1).await();
            return new Silent();
        });

        assertThatThrownBy(() -> new GuardedEnvironment(stuck, Value.MISSING, PATIENCE))
                .isInstanceOfSatisfying(
                        Failure.class,
                        failure -> assertThat(failure.kind().isOutage()).isTrue())
                .hasMessageContaining("did not open within");
        assertThat(Thread.interrupted()).isFalse();
    }

    @Test
    void soIsOneThatNeverSaysWhatChanged() throws Exception {
        try (GuardedEnvironment world = new GuardedEnvironment(new Opening(Silent::new), Value.MISSING, PATIENCE)) {
            assertThatThrownBy(world::changes).hasMessageContaining("did not say what changed within");
        }
        assertThat(Thread.interrupted()).isFalse();
    }

    private record Opening(RetryingCaller.Request<Instance> opener) implements Environment {
        @Override
        public boolean adopt(String name, Options tool) {
            return false;
        }

        @Override
        public String identify(Value fixture) {
            return "1";
        }

        @Override
        public Instance open(Value fixture) throws Failure, InterruptedException {
            return opener.send();
        }
    }

    private static final class Silent implements Environment.Instance {
        @Override
        public List<Change> changes() {
            while (!Thread.currentThread().isInterrupted()) {
                LockSupport.park();
            }
            throw new IllegalStateException("interrupted");
        }

        @Override
        public ToolResult call(String tool, Value arguments) {
            return ToolResult.error("no tools");
        }

        @Override
        public Value state() {
            return Value.MISSING;
        }

        @Override
        public void close() {}
    }
}
