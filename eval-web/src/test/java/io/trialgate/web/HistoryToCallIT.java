package io.trialgate.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows links from a dip in an eval's history to the tool call behind it. */
class HistoryToCallIT extends InBrowser {
    @TempDir
    Path folder;

    @Test
    void aDipLeadsToTheViolatingCall() throws IOException {
        try (Trialgate trialgate = Trialgate.builder().build();
                WebServer server = WebServer.start(trialgate, 0)) {
            trialgate.run(calling("look_up"));
            Run dip = trialgate.run(calling("erase"));
            trialgate.run(calling("look_up"));

            visit(server.address(), "evals/shop");
            find("svg a[href='#run-2']").click();
            find(":target a[href$='/runs/" + dip.id() + "']").click();
            find(".reasons .fail a").click();
            find("#listed .rows > a").click();
            find("#grades a[href^='#call-']").click();
            assertThat(find(":target").getText()).contains("erase");
        }
    }

    private Eval calling(String tool) throws IOException {
        Files.writeString(folder.resolve("cases.jsonl"), """
                {"id": "order", "input": "Where is it?", "expected": "Here", "messages": [\
                {"role": "user", "content": "Where is it?"}, \
                {"role": "assistant", "tool_calls": [{"id": "1", "type": "function", "function": {"name": "%s", "arguments": "{}"}}]}, \
                {"role": "tool", "tool_call_id": "1", "content": "done"}, \
                {"role": "assistant", "content": "Here"}]}
                """.formatted(tool));
        return Eval.from(Files.writeString(folder.resolve("eval.yaml"), """
                        name: shop
                        target: {type: recorded, messages: messages}
                        suites: [{name: orders, cases: cases.jsonl, graders: [contains], allowed_tools: [look_up]}]
                        """)).build();
    }
}
