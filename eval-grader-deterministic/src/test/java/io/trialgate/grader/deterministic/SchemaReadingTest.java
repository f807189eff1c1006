package io.trialgate.grader.deterministic;

import static io.trialgate.grader.deterministic.Grading.grade;
import static io.trialgate.grader.deterministic.Grading.json;
import static io.trialgate.grader.deterministic.Grading.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Grade.Verdict;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaReadingTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'name':'n','strict':true,'schema':@}",
                "{'response_format':{'type':'json_schema','json_schema':{'name':'n','schema':@}}}",
                "{'format':{'type':'json_schema','schema':@}}",
                "{'type':'function','function':{'name':'n','description':'d','parameters':@}}",
                "{'name':'n','input_schema':@}",
                "{'toolSpec':{'name':'n','inputSchema':{'json':@}}}"
            })
    void aWrapperIsTakenOff(String wrapper) {
        Spec spec = Graders.jsonSchema(json(wrapper.replace("@", "{'required':['sku']}")));
        assertThat(grade(spec, null, "{\"sku\": 1}").verdict()).isEqualTo(Verdict.PASS);
        assertThat(grade(spec, null, "{}").verdict()).isEqualTo(Verdict.FAIL);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            did you mean 'required'     | {'type':'object','requierd':['a']}
            at /properties/a/max_length | {'properties':{'a':{'type':'string','max_length':3}}}
            at /anyOf/0/min             | {'anyOf':[{'type':'integer','min':3}]}
            checks nothing              | {'sku':'string'}
            checks nothing              | {'type':'object','sku':{'type':'string'}}
            checks nothing              | {'inputSchema':{'type':'object'},'outputSchema':{'type':'object'}}
            of type array               | {'type':'array','minLength':1}
            beside a $ref               | {'$schema':'http://json-schema.org/draft-07/schema#','$ref':'#/definitions/a','required':['n'],'definitions':{'a':{}}}
            only has definitions        | {'$defs':{'a':{'type':'string'}}}
            has no 'prefixItems'        | {'$schema':'http://json-schema.org/draft-07/schema#','prefixItems':[false]}
            not a valid schema          | {'type':'json_object'}
            ECMAScript                  | {'pattern':'a\\\\Z'}
            ECMAScript                  | {'pattern':'(?s)a.'}
            'regex' checks nothing      | {'type':'string','regex':'^x'}
            accepted                    | {'type':'object','x-min':1,'example':{'type':'a'}}
            accepted                    | {'properties':{'schema':{'description':'d'},'requierd':true}}
            accepted                    | {'$schema':'http://json-schema.org/draft-04/schema#','minimum':1,'exclusiveMinimum':true}
            accepted                    | {}
            """)
    void whatWouldNotBeCheckedIsRefused(String message, String schema) {
        assertThat(refusal(Graders.jsonSchema(json(schema)))).contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            FAIL; ^\\S+$               ; a\u00A0b
            FAIL; ^[^\\s]+$            ; a\u3000b
            PASS; ^a[\\s-]b$           ; a\uFEFFb
            PASS; ^a[^\\S]b$           ; a\u2003b
            PASS; ^a.b$                ; a\u0085b
            FAIL; ^a.b$                ; a\u2028b
            FAIL; ^\\d$                ; ５
            FAIL; ^\\w$                ; é
            PASS; caf\\b               ; café
            PASS; ^[$.]\\$$            ; .$
            PASS; ^[[a&&b]+$           ; [&a
            PASS; ^[^]$                ; a
            FAIL; a[]                  ; a
            FAIL; a\\vb                ; a\fb
            PASS; ^\\u{1F600}{2}$      ; 😀😀
            PASS; ^{a}$                ; {a}
            PASS; ^(?<a_b>x)\\k<a_b>$  ; xx
            PASS; ^\\p{Letter}\\p{Lowercase}\\p{Script=Greek}\\P{gc=Nd}$ ; ééαx
            """)
    void patternsAreEcmaScripts(Verdict verdict, String pattern, String text) {
        assertThat(grade(
                                Graders.jsonSchema(Map.of("pattern", pattern)),
                                null,
                                Value.of(text).toString())
                        .verdict())
                .isEqualTo(verdict);
    }
}
