package io.trialgate.adapters.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.SuiteKind;
import io.trialgate.runtime.Run;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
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
    void whatAQuickRunLeftOutIsSkipped() throws Exception {
        Run run = runs.early();
        assertThat(read(run, "count(//error) + sum(//@errors)")).isEqualTo("0");
        assertThat(read(run, "count(//skipped)")).isEqualTo("2").isEqualTo(read(run, "sum(//@skipped)"));
        assertThat(read(run, "count(//testcase)")).isEqualTo(read(run, "/testsuites/@tests"));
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

    @Test
    void theRootHasOnlyWhatJenkinsAllows() throws Exception {
        Run run = runs.of(Runs.suite(SuiteKind.CAPABILITY, "new", Case.of("a", "a")));
        assertThat(runs.report(run, "junit"))
                .contains("<testsuites name=\"demo\" tests=\"2\" failures=\"0\" errors=\"0\">");
        assertThat(read(run, "sum(//testsuite/@skipped)")).isEqualTo("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "\"", "&", "語", "😀", "\0", "\n"})
    void failuresShareTheRoom(String character) throws Exception {
        String xml = within(
                100_000,
                runs.of(Runs.suite(IntStream.range(0, 50)
                        .mapToObj(i -> Case.of("c" + i, i + character.repeat(3000), "yes"))
                        .toArray(Case[]::new))));
        assertThat(
                        read(
                                xml,
                                "count(//testsuite[2]//failure[starts-with(@message, 'same: found')][contains(., 'Output: ')])"))
                .isEqualTo("50");
    }

    @Test
    void passesGiveWayToALateFailure() throws Exception {
        String xml = within(10_000, runs.of(Runs.suite(Runs.numbered(1000, i -> i == 999))));
        assertThat(read(xml, "//testcase[@name='c999']/failure")).contains("Output: q999");
        int listed = Integer.parseInt(read(xml, "count(//testcase[not(*)])"));
        assertThat(read(xml, "//testcase[@name='other trials: passed']/system-out"))
                .contains((999 - listed) + " more trials");
    }

    @Test
    void failuresWithNoRoomAreStillCounted() throws Exception {
        String xml = within(10_000, runs.of(Runs.suite(Runs.numbered(1000, i -> true))));
        int listed = Integer.parseInt(read(xml, "count(//testsuite[2]/testcase[@time]/failure)"));
        assertThat(read(xml, "//testcase[@name='other trials: failed']/failure/@message"))
                .contains((1000 - listed) + " more trials");
        assertThat(read(xml, "//testsuite[2]/@failures")).isEqualTo("1000");
    }

    /** The report with this much room for its trials, which they are checked to keep to. */
    private String within(int bytes, Run run) throws Exception {
        StringWriter out = new StringWriter();
        runs.trialgate.reports().write(run, (view, to) -> JunitReport.write(view, to, bytes), out);
        String xml = out.toString();
        int aroundTrials = 500;
        assertThat(xml.substring(xml.indexOf("</testsuite>")).getBytes(UTF_8).length)
                .isLessThan(bytes + aroundTrials);
        return xml;
    }

    private String read(Run run, String path) throws Exception {
        return read(runs.report(run, "junit"), path);
    }

    private static String read(String report, String path) throws Exception {
        InputSource xml = new InputSource(new StringReader(report));
        return XPathFactory.newDefaultInstance()
                .newXPath()
                .evaluate(
                        path,
                        DocumentBuilderFactory.newDefaultInstance()
                                .newDocumentBuilder()
                                .parse(xml));
    }
}
