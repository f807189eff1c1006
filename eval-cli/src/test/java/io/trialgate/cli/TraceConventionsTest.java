package io.trialgate.cli;

import static io.trialgate.cli.Otlp.span;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceConventionsTest {
    @TempDir
    Path folder;

    /** The one case that the spans give; missing if they give none. */
    private Value imported(Value... spans) throws Exception {
        Path traces = Files.writeString(
                folder.resolve("traces.json"), Stream.of(spans).map(Otlp::line).collect(joining()));
        Path cases = folder.resolve("cases.jsonl");
        Typed typed = Typed.command(
                folder.resolve("store"),
                false,
                "import",
                "traces",
                traces.toString(),
                "-o",
                cases.toString(),
                "--with-output");
        return typed.exit() == 0 ? Json.parse(Files.readString(cases)) : Value.MISSING;
    }

    /** Attributes as {@code key=value; key=value}, with single quotes for double. */
    private static Value spanOf(int id, String attributes) {
        return span(1, id, id - 1, (Object[]) attributes.replace('\'', '"').split("; |=", -1));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            Spring AI     | gen_ai.operation.name=chat; gen_ai.prompt=['Be brief.', 'Open?', '']; gen_ai.completion=['Yes']
            unescaped     | gen_ai.operation.name=chat; gen_ai.prompt=['Say 'a', 'b' only', 'Open?']; gen_ai.completion=['Yes']
            LangGraph     | openinference.span.kind=CHAIN; input.value={'messages':[['user','Open?']]}; output.value={'messages':[{'type':'human','data':{'content':'Open?'}},{'type':'ai','data':{'content':'Yes'}}]}
            reasoning     | openinference.span.kind=LLM; input.value=Open?; llm.output_messages.0.message.contents.0.message_content.type=reasoning; llm.output_messages.0.message.contents.0.message_content.text=Hm; llm.output_messages.0.message.contents.1.message_content.text=Yes
            OpenLLMetry   | traceloop.span.kind=workflow; traceloop.entity.input={'args':['Open?'],'kwargs':{}}; traceloop.entity.output='Yes'
            Vercel        | ai.operationId=ai.generateText; ai.prompt={'system':'Be brief.','prompt':'Open?'}; ai.response.text=Yes
            Vercel's call | ai.model.id=m; ai.prompt.messages=[{'role':'user','content':[{'type':'text','text':'Open?'}]}]; ai.response.text=Yes
            Langfuse      | langfuse.observation.type=generation; langfuse.observation.input=[{'role':'user','content':'Open?'}]; langfuse.observation.output={'role':'assistant','content':'Yes'}
            MLflow        | mlflow.spanType='UNKNOWN'; mlflow.spanInputs={'question':'Open?'}; mlflow.spanOutputs='Yes'
            MLflow's call | mlflow.spanType='CHAT_MODEL'; mlflow.spanInputs={'messages':[{'role':'user','content':'Open?'}]}; mlflow.spanOutputs={'choices':[{'message':{'role':'assistant','content':'Yes'}}]}
            """)
    void everyConventionGivesTheQuestionAndTheReply(String convention, String attributes) throws Exception {
        Value row = imported(spanOf(1, attributes));
        assertThat(List.of(row.get("input").text(), row.get("output").text()))
                .as(convention)
                .containsExactly("Open?", "Yes");
    }

    @Test
    void aQuestionIsNeverPairedWithTheAnswerToALaterOne() throws Exception {
        String first = "{'role':'user','content':'France?'}";
        Value row = imported(
                spanOf(1, "gen_ai.operation.name=chat; gen_ai.input.messages=[" + first + "]"),
                spanOf(
                        2,
                        "gen_ai.operation.name=chat; gen_ai.input.messages=[" + first
                                + ",{'role':'assistant','content':'Paris'},{'role':'user','content':'Spain?'}]; gen_ai.completion=['Madrid']"));

        assertThat(row.get("input").text()).isEqualTo("France?");
        assertThat(row.get("output").isMissing()).isTrue();
    }

    @Test
    void aQuestionAboutAnImageIsNotImportedWithoutIt() throws Exception {
        assertThat(imported(
                                spanOf(
                                        1,
                                        "gen_ai.operation.name=chat; gen_ai.input.messages=[{'role':'user','parts':[{'type':'text','content':'What is this?'},{'type':'uri','modality':'image','uri':'gs://b/a.png'}]}]"))
                        .isMissing())
                .isTrue();
    }

    @Test
    void aSeparatorWithinSpringsLastTextDoesNotCutIt() throws Exception {
        assertThat(imported(spanOf(1, "gen_ai.prompt=['Be brief.', 'Is it 'a', 'b', 'c' or none?']"))
                        .get("input")
                        .text())
                .isEqualTo("Is it \"a\", \"b\", \"c\" or none?");
    }

    @Test
    void everyConventionNamesItsToolsAndTokens() throws Exception {
        Value row = imported(
                spanOf(
                        1,
                        "mlflow.spanType='LLM'; mlflow.spanInputs='Go'; mlflow.chat.tokenUsage={'input_tokens':3,'output_tokens':2}"),
                spanOf(
                        2,
                        "gen_ai.operation.name=framework; spring.ai.kind=tool_call; spring.ai.tool.definition.name=a"),
                spanOf(3, "traceloop.span.kind=tool; traceloop.entity.name=b"),
                spanOf(4, "ai.operationId=ai.toolCall; ai.toolCall.name=c"));
        assertThat(row.at("/metadata/tools")).isEqualTo(Value.from(List.of("a", "b", "c")));
        assertThat(row.at("/metadata/input_tokens")).isEqualTo(Value.of(3));
    }

    @Test
    void hiddenContentIsNeitherInputNorOutput() throws Exception {
        assertThat(imported(
                        spanOf(1, "openinference.span.kind=LLM; llm.input_messages.0.message.content=__REDACTED__")))
                .isEqualTo(Value.MISSING);
        assertThat(imported(spanOf(1, "openinference.span.kind=LLM; input.value=Go; output.value=__REDACTED__"))
                        .fields())
                .containsKey("input")
                .doesNotContainKey("output");
    }
}
