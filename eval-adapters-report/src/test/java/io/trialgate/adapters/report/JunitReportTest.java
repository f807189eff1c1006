package io.trialgate.adapters.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.SuiteKind;
import io.trialgate.runtime.Run;
import java.io.StringReader;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.xml.sax.InputSource;

class JunitReportTest {
    private final Runs runs = new Runs();

    @Test
    void unresolvedTrialsAreErrorsAndFailuresAreFailures() throws Exception {
        Run run = runs.mixed();
        assertThat(read(run, "//testcase[@name='wrong']/failure/@message")).isEqualTo("same: found no");
        assertThat(read(run, "//testcase[@name='open']/error/@type")).isEqualTo("grader_error");
        assertThat(read(run, "count(//testcase[@name='right'][not(*)])")).isEqualTo("1");
    }

    @Test
    void totalsCountWhatIsThere() throws Exception {
        Run run = runs.mixed();
        for (String element : List.of("testcase", "failure", "error")) {
            String total = element.equals("testcase") ? "tests" : element + "s";
            assertThat(read(run, "count(//" + element + ")"))
                    .isEqualTo(read(run, "/testsuites/@" + total))
                    .isEqualTo(read(run, "sum(//testsuite/@" + total + ")"));
        }
    }

    @Test
    void onlyAPassIsAPassingDecision() throws Exception {
        String decision = "name(//testcase[@name='decision']/*)";
        assertThat(read(runs.of(Runs.suite(Case.of("a", "a"))), decision)).isEqualTo("system-out");
        assertThat(read(runs.mixed(), decision)).isEqualTo("failure");
        assertThat(read(runs.of(Runs.suite(Case.of("undecided", "a"))), decision))
                .isEqualTo("error");
        assertThat(read(runs.of(Runs.suite(SuiteKind.CAPABILITY, "new", Case.of("a", "a"))), decision))
                .isEqualTo("skipped");
    }

    @Test
    void theGatesReasonsAreTestCases() throws Exception {
        Run run = runs.mixed();
        assertThat(read(run, "//testsuite[@name='demo gate']/testcase[2]/failure"))
                .contains(run.outcome().reasons().get(0).text(), "wrong");
    }

    @Test
    void everyCharacterLeavesItWellFormed() throws Exception {
        Case[] cases = IntStream.range(0, 64)
                .mapToObj(block -> Case.of(
                        "c" + block,
                        new String(
                                IntStream.range(1024 * block, 1024 * block + 1024)
                                        .toArray(),
                                0,
                                1024),
                        "x"))
                .toArray(Case[]::new);
        assertThat(read(runs.of(Runs.suite(cases)), "count(//testsuite[2]//failure)"))
                .isEqualTo("64");
        assertThat(read(runs.awkward(), "//testsuite[2]")).contains("]]>\\u0000", "</script>");
    }

    private String read(Run run, String path) throws Exception {
        InputSource xml = new InputSource(new StringReader(runs.report(run, "junit")));
        return XPathFactory.newDefaultInstance()
                .newXPath()
                .evaluate(
                        path,
                        DocumentBuilderFactory.newDefaultInstance()
                                .newDocumentBuilder()
                                .parse(xml));
    }
}
