package io.trialgate.cli.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;

import de.siegmar.fastcsv.reader.CsvReader;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.ReporterProvider;
import io.trialgate.testkit.contract.Adapters;
import io.trialgate.testkit.contract.ProviderContract;
import io.trialgate.testkit.contract.ReporterContract;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.xpath.XPathFactory;
import org.apache.commons.text.StringEscapeUtils;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.xml.sax.InputSource;

class ReportersTest {
    private static final Map<String, ReporterContract.Parser> PARSERS = Map.of(
            "html",
            ReportersTest::html,
            "markdown",
            ReportersTest::markdown,
            "junit",
            xml -> XPathFactory.newInstance()
                    .newXPath()
                    .evaluate(
                            "concat(/, //testcase[starts-with(@name, '<')]/@name, //testcase/@name)",
                            new InputSource(new StringReader(xml))),
            "csv",
            csv -> CsvReader.builder().ofCsvRecord(csv.substring(1)).stream()
                    .flatMap(row -> row.getFields().stream())
                    .collect(joining("\n")));

    private static String html(String page) {
        return StringEscapeUtils.unescapeHtml4(page.replaceAll("<[^>]*>", ""));
    }

    private static String markdown(String text) {
        var tables = List.of(TablesExtension.create());
        return html(HtmlRenderer.builder()
                .extensions(tables)
                .build()
                .render(Parser.builder().extensions(tables).build().parse(text)));
    }

    @TestFactory
    Stream<DynamicNode> reporters() {
        assertThat(Plugins.installed().types(ReporterProvider.class)).isEqualTo(PARSERS.keySet());
        return PARSERS.keySet().stream().sorted().map(format -> {
            ReporterProvider provider =
                    Plugins.installed().find(ReporterProvider.class, format).orElseThrow();
            return dynamicContainer(
                    format,
                    Stream.concat(
                            ProviderContract.of(provider, Spec.type(format)),
                            ReporterContract.of(Adapters.create(provider, Spec.type(format)), PARSERS.get(format))));
        });
    }
}
