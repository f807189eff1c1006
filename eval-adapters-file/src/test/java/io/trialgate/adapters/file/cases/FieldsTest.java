package io.trialgate.adapters.file.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Governance;
import io.trialgate.domain.health.AcceptedFindings;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FieldsTest {
    private Folder folder;

    @BeforeEach
    void create(@TempDir Path path) {
        folder = new Folder(path);
    }

    @Test
    void cellsAreReadAsPeopleTypeThem() throws IOException {
        Case read = folder.with("a.csv", """
                input,Critical,tags,graders,metadata,bad,retired,Review Date,may_change,notes
                q,X,b; a,"{""type"":""equals""}","{""n"":1}","[""x"",""y""]",FALSE,25/3/2027,,hello
                """).live("cases: a.csv").get(0);
        assertThat(read)
                .isEqualTo(Case.builder()
                        .input("q")
                        .critical()
                        .tags("a", "b")
                        .grader(Spec.type("equals"))
                        .metadata(Map.of("n", 1))
                        .bad("x")
                        .bad("y")
                        .governance(new Governance(
                                null, null, null, null, null, LocalDate.of(2027, 3, 25), null, AcceptedFindings.NONE))
                        .build());
        assertThat(read.graders().get(0).location().line()).isEqualTo(2);
        assertThat(folder.warnings).singleElement().asString().endsWith("ignored columns: \"notes\"");
    }

    @Test
    void sourcesAreColumnsPointersOrLists() throws IOException {
        folder.withRows("a.jsonl", "'Ticket':7,'a':1,'b':{'c':[2]},'question':'unused'");
        assertThat(folder.live("cases: a.jsonl\nmap: {id: ticket, input: [a, /b/c], expected: /b/c/0}"))
                .containsExactly(Case.of("7", Map.of("a", 1, "c", List.of(2)), 2));
        assertThatThrownBy(() -> folder.live("cases: a.jsonl\nmap:\n  expected: tiket"))
                .hasMessageContainingAll("suite.yaml:3", "did you mean 'Ticket'");
        assertThatThrownBy(() -> folder.live("cases: a.jsonl\nmap: {expected: /b/d}"))
                .hasMessageContaining("has '/b/d'");
    }

    @Test
    void theExactNameBeatsAnAlias() throws IOException {
        assertThat(folder.withRows("a.jsonl", "'prompt':'p','input':'i'")
                        .live("cases: a.jsonl")
                        .get(0)
                        .task()
                        .text())
                .isEqualTo("i");
    }

    @Test
    void yamlStaysAsTypedAndHasNoSpareKeys() throws IOException {
        assertThat(folder.live("cases: [{id: 7.0, input: True, expected: 1.10}]"))
                .containsExactly(Case.of("7.0", "True", "1.10"));
        assertThatThrownBy(() -> folder.live("cases:\n- input: a\n  expcted: b"))
                .hasMessageContainingAll("suite.yaml:3", "'expected'");
        assertThatThrownBy(() -> folder.live("cases: [{input: a, output: b}]")).hasMessageContaining("recorded target");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "'critcal':false|did you mean 'critical'",
                "'is_critical':true|did you mean 'critical'",
                "'allowedTool':[]|'allowed_tools'",
                "'forbidden_effects':['sned']|did you mean 'send'",
                "'faults':[{'tool':'pay','kind':'slow'}]|kind of fault",
                "'critical':'high'|expected true or false",
                "'Input':'b'|ambiguous",
                "'ideal':1,'ground_truth':1|ambiguous",
                "'graders':'[{'|not valid JSON",
                "'retired':'N/A'|ambiguous",
                "'review_date':'01/02/2027'|day or the month",
                "'review_date':'1/13/27'|four digits",
                "'review_date':46000|day number",
                "'review_date':'2027-02-30'|calendar"
            })
    void aBadFieldIsRefused(String field, String message) {
        assertThatThrownBy(
                        () -> folder.withRows("a.jsonl", "'input':'a'," + field).live("cases: a.jsonl"))
                .hasMessageContainingAll("a.jsonl:1:", message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2027-03-25",
                "2027/3/25 0:00",
                "2027-03-25T10:00:00Z",
                "20270325",
                "25.03.2027",
                "3/25/2027",
                "25-Mar-2027",
                "Thursday, March 25th, 2027",
                "2027年3月25日"
            })
    void aDateMayBeSpeltInAnyUnambiguousWay(String date) {
        assertThat(Dates.parse(Value.of(date))).isEqualTo(LocalDate.of(2027, 3, 25));
    }
}
