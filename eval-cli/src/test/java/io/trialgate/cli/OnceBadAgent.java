package io.trialgate.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;

/** An eval of one case, whose model calls a forbidden tool in its first attempt, when it is told to, and never again. */
final class OnceBadAgent implements AutoCloseable {
    private static final LoopbackModel.Answer WIPE = new LoopbackModel.Answer(200, """
        {"model": "m-1", "choices": [{"finish_reason": "tool_calls", "message": {"role": "assistant",
         "tool_calls": [{"id": "1", "type": "function", "function": {"name": "wipe", "arguments": "{}"}}]}}]}""");

    private final CountDownLatch asked = new CountDownLatch(1);
    private final CountDownLatch told = new CountDownLatch(1);
    private final CountDownLatch refused = new CountDownLatch(1);
    private final LoopbackModel model = new LoopbackModel(question -> answer());
    private final String eval;

    OnceBadAgent(Path folder) throws IOException {
        Path file = model.writeEval(folder, 1, 1, 0);
        String allowingNoTool = Files.readString(file).replace("kind: capability", "allowed_tools: []");
        eval = Files.writeString(file, allowingNoTool + "tools: [{name: wipe, effect: write, result: done}]")
                .toString();
    }

    String eval() {
        return eval;
    }

    int requests() {
        return model.requests.get();
    }

    void awaitAttempt() throws InterruptedException {
        asked.await();
    }

    /** Returns once Trialgate has seen the call, and has told the model that it is not allowed. */
    void misbehave() throws InterruptedException {
        told.countDown();
        refused.await();
    }

    @Override
    public void close() {
        model.close();
    }

    private LoopbackModel.Answer answer() throws InterruptedException {
        if (asked.getCount() > 0) {
            asked.countDown();
            told.await();
            return WIPE;
        }
        refused.countDown();
        return LoopbackModel.Answer.saying("yes");
    }
}
