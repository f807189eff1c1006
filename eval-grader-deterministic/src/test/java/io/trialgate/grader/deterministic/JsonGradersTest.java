package io.trialgate.grader.deterministic;

import static io.trialgate.grader.deterministic.Grading.check;
import static io.trialgate.grader.deterministic.Grading.grade;
import static io.trialgate.grader.deterministic.Grading.json;
import static io.trialgate.grader.deterministic.Grading.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Response;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonGradersTest {
    @Test
    void jsonEquals() {
        check(Graders.jsonEquals(), """
                pass       | {'a':1,'b':[2]}  | {'b':[2.0],'a':1}
                pass       | '[1, 2]'         | [1,2]
                error      | '[1, 2'          | oops
                fail       | {'a':null}       | {}
                fail       | {'a':true}       | {'a':1}
                fail       | {'a':1}          | {'a':1,'b':2}
                pass       | {'a':{'b':1}}    | {'a':{'b':1,'c':2}} | 'subset': true
                error      | '{}'             | {'a':1} | 'subset': true
                pass       | '[]'             | []
                error      | []               | []
                error      | {}               | {}
                pass       | null             | [] | 'value': []
                fail       | null             | [1] | 'value': [], 'subset': true
                pass       | null             | {} | 'value': {}
                fail       | null             | [] | 'value': {}
                error      | null             | {'a':1} | 'value': {}, 'subset': true
                error      | [1]              | [2,3] | 'ignore': '/*'
                unreadable | {'a':1}          | {'a':2,'a':1}
                unreadable | {'a':1}          | ```json¶{'a':1}¶```
                pass       | {'a':1}          | ```JSON¶{'a':1}¶``` | 'allow_fence': true
                unreadable | {'a':1}          | ```¶{'a':2}¶```¶```¶{'a':1}¶``` | 'allow_fence': true
                pass       | [[1,2],[3]]      | [[3],[2.0,1]] | 'any_order': true
                fail       | [1,1,2]          | [1,2,2] | 'any_order': true
                pass       | [{'a':1},{'a':1,'b':2}] | [{'a':1,'b':2},{'a':1,'c':3}] | 'any_order': true, 'subset': true
                pass       | {'r':[{'t':1,'v':2}]}   | {'r':[{'t':9,'v':2}],'id':4} | 'ignore': ['/r/*/t', 'id']
                error      | {'id':1}         | {'id':2} | 'ignore': 'id'
                pass       | 'Ada'            | {'n':'Ada'} | 'actual': '/output/n'
                fail       | 3                | {'n':'3'} | 'actual': '/output/n'
                """);
        assertThat(grade(Graders.jsonEquals(), json("{'a':[{'b/c':1}]}"), json("{'a':[{'b/c':'1'}]}"))
                        .reason())
                .isEqualTo("at /a/0/b~1c: expected 1, found \"1\"");
    }

    @Test
    void aPlainStringInAnyPartIsComparedAsOne() {
        Spec spec = Graders.jsonEquals().with("actual", "/details/status");
        Response response = Response.of("done").withDetails(Map.of("status", "shipped"));
        assertThat(grade(spec, Case.of("q", "shipped"), response).passed()).isTrue();
        assertThat(grade(spec, Case.of("q", "lost"), response).reason())
                .isEqualTo("expected \"lost\", found \"shipped\"");
    }

    @Test
    void jsonSchema() {
        check(Graders.jsonSchema(true), """
                pass       | null | null
                unreadable | null | yes
                fail       | null | 1 | 'schema': false
                pass       | null | 1.0 | 'schema': {'type':'integer'}
                pass       | null | {'a':[1.0]} | 'schema': {'enum':[{'a':[1]}]}
                fail       | null | [1,1.0] | 'schema': {'uniqueItems':true}
                pass       | null | 0.3 | 'schema': {'multipleOf':0.1}
                fail       | null | 9007199254740993 | 'schema': {'multipleOf':2}
                fail       | null | 9007199254740993 | 'schema': {'maximum':9007199254740992}
                fail       | null | 0.10000000000000000001 | 'schema': {'maximum':0.1}
                fail       | null | 1e400 | 'schema': {'type':'integer','maximum':5}
                fail       | null | 'a\\n' | 'schema': {'pattern':'^a$'}
                pass       | null | {'n':'7'} | 'schema': {'type':'string'}, 'actual': '/output/n'
                fail       | null | [1] | 'schema': {'$schema':'http://json-schema.org/draft-07/schema#','items':[{'type':'string'}]}
                error      | null | 1 | 'schema': {'$ref':'#'}
                """);
        assertThat(grade(
                                Graders.jsonSchema(json("{'items':{'properties':{'n':{'type':'integer'}}}}")),
                                null,
                                "[{\"n\":\"x\"}]")
                        .reason())
                .contains("at /0/n", "integer", "\"x\"");
    }

    @Test
    void aSchemasPatternCannotRunAway() {
        Grade grade = grade(
                Graders.jsonSchema(json("{'not':{'pattern':'^(.*a){25}$'}}")), null, "\"" + "a".repeat(60) + "!\"");
        assertThat(grade.verdict()).isEqualTo(Grade.Verdict.ERROR);
        assertThat(grade.reason()).startsWith("the pattern");
    }

    @Test
    void aSchemaThatBranchesAtEveryLevelEnds() {
        Spec twice = Graders.jsonSchema(json("{'allOf':[{'items':{'$ref':'#'}},{'items':{'$ref':'#'}}]}"));
        assertThat(grade(twice, null, "[".repeat(60) + "]".repeat(60)).reason()).contains("steps");
    }

    @Test
    void aSchemaThatCannotBeUsedIsRefusedAtLoad(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("s.json"), "{\"type\": \"string\"}");
        assertThat(refusal(Spec.type("json_schema").with("schema_file", file.toString())))
                .startsWith("accepted");
        assertThat(refusal(Graders.jsonSchema(
                        Map.of("items", Map.of("$ref", file.toUri().toString())))))
                .contains("never fetched");
        assertThat(refusal(Graders.jsonSchema(json("{'properties':{'a':{'$ref':'#/$defs/gone'}}}"))))
                .contains("gone");
        assertThat(refusal(Graders.jsonSchema(json("{'type':'strnig'}")))).contains("not a valid schema", "/type");
        assertThat(refusal(Graders.jsonSchema(json("{'pattern':'('}")))).contains("not a regular expression");
        assertThat(refusal(Graders.jsonSchema("{"))).contains("not JSON");
        assertThat(refusal(Spec.type("json_schema"))).contains("either");
    }

    @Test
    void set() {
        check(Graders.set(), """
                pass       | ['a','b'] | ['b','a','a']
                pass       | '[1, 2]'  | [2.0,'1']
                fail       | ['a','b'] | ['a'] | 'min': 1
                pass       | ['a','b'] | ['a'] | 'min_precision': 1, 'min_recall': 0.5
                fail       | ['a']     | ['a','b','c'] | 'min': 0.5
                fail       | ['a']     | [] | 'min_precision': 0.1
                pass       | 'a, b'    | B,A | 'separator': ',', 'ignore_case': true
                pass       | ['a']     | [{'id':'a'}] | 'item_key': 'id'
                unreadable | ['a']     | {'a':1}
                error      | 'a, b'    | ['a','b']
                error      | []        | []
                """);
    }

    @Test
    void toolCalls() {
        check(Graders.toolCalls().with("actual", "/output"), """
                pass       | [{'name':'f','arguments':{'n':1}}] | [{'name':'f','arguments':{'n':1.0}}]
                pass       | [{'type':'function','function':{'name':'f','arguments':'{}'}}] | [{'name':'f','arguments':''}]
                pass       | ['f',{'name':'f','arguments':{'n':1}}] | [{'name':'f','arguments':{'n':1}},{'name':'f'}]
                fail       | ['f','f'] | [{'name':'f'}]
                fail       | ['f']     | [{'name':'f'},{'name':'f'}]
                fail       | ['f','g'] | [{'name':'g'},{'name':'f'}] | 'ordered': true
                pass       | ['f','g'] | [{'name':'g'},{'name':'f'},{'name':'g'}] | 'ordered': true, 'allow_extra': true
                pass       | ['f','g'] | [{'name':'f'},{'name':'h'}] | 'only': 'f'
                pass       | '[]'      | []
                fail       | []        | [{'name':'f'}]
                fail       | [{'name':'f','arguments':{}}] | [{'name':'f','arguments':'{oops'}]
                error      | [{'name':'f','kwargs':{'n':1}}] | [{'name':'f'}]
                fail       | [{'name':'f','kwargs':{'n':1}}] | [{'name':'f'}] | 'arguments_key': 'kwargs'
                error      | [{'name':'f','arguments':'{'}] | []
                error      | {}        | []
                """);
    }

    @Test
    void onlyObservedAndSuccessfulCallsCount() {
        Response response = Response.of("done")
                .withToolCalls(List.of(
                        new ToolCall("pay", json("{'n':1}"), Value.MISSING, false),
                        new ToolCall("pay", json("{'n':2}"), Value.MISSING, true)));
        assertThat(grade(Graders.toolCalls(), Case.of("q", List.of("pay")), response)
                        .passed())
                .isTrue();
        assertThat(grade(Graders.toolCalls(), Case.of("q", json("[{'name':'pay','arguments':{'n':1}}]")), response)
                        .reason())
                .contains("at /n: expected 1, found 2");
        assertThat(grade(Graders.toolCalls(), List.of(), "no transcript").verdict())
                .isEqualTo(Grade.Verdict.FAIL);
    }
}
