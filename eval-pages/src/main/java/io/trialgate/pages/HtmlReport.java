package io.trialgate.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import gg.jte.html.OwaspHtmlTemplateOutput;
import gg.jte.output.StringOutput;
import io.trialgate.domain.health.CheckReport;
import io.trialgate.domain.value.SafeText;
import io.trialgate.ports.ComparisonReporter;
import io.trialgate.ports.ComparisonView;
import io.trialgate.ports.RunView;
import io.trialgate.ports.Timeline;
import java.io.IOException;
import java.io.Writer;
import java.util.Base64;
import java.util.function.Consumer;

/** Pages that need no other file, and whose content security policy lets them reach none. */
@SuppressWarnings("NullAway") // A template takes null for no interceptor.
public final class HtmlReport implements ComparisonReporter {

    @Override
    public void write(RunView run, Writer out) throws IOException {
        String style = style();
        String script = resource("page.js");
        render(out, html -> JtepageGenerated.render(html, null, RunPage.of(run), policy(style, script), style, script));
    }

    @Override
    public void writeComparison(ComparisonView comparison, Writer out) throws IOException {
        String style = style() + resource("comparison.css");
        String script = resource("comparison.js");
        render(
                out,
                html -> JtecomparisonGenerated.render(html, null, comparison, policy(style, script), style, script));
    }

    @Override
    public void writeHistory(Timeline history, Writer out) throws IOException {
        String style = style() + resource("history.css");
        render(out, html -> JtehistoryGenerated.render(html, null, history, policy(style), style));
    }

    @Override
    public void writeCheck(CheckReport check, Writer out) throws IOException {
        String style = style();
        render(out, html -> JtehealthGenerated.render(html, null, check, policy(style), style));
    }

    private static void render(Writer out, Consumer<OwaspHtmlTemplateOutput> template) throws IOException {
        StringOutput html = new StringOutput();
        template.accept(new OwaspHtmlTemplateOutput(html));
        out.write(SafeText.lines(html.toString()));
    }

    private static String style() throws IOException {
        return PageFiles.theme() + resource("page.css") + resource("text.css");
    }

    private static String policy(String style) {
        return "default-src 'none'; base-uri 'none'; form-action 'none'; style-src " + source(style);
    }

    private static String policy(String style, String script) {
        return policy(style) + "; img-src data:; script-src " + source(script);
    }

    private static String resource(String name) throws IOException {
        return PageFiles.read(HtmlReport.class, name);
    }

    private static String source(String text) {
        return "'sha256-"
                + Base64.getEncoder()
                        .encodeToString(Hashing.sha256().hashString(text, UTF_8).asBytes()) + "'";
    }
}
