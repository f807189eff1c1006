package io.trialgate.adapters.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import gg.jte.html.OwaspHtmlTemplateOutput;
import gg.jte.output.StringOutput;
import io.trialgate.domain.health.CheckReport;
import io.trialgate.domain.value.SafeText;
import io.trialgate.ports.RunView;
import io.trialgate.ports.Timeline;
import java.io.IOException;
import java.io.Writer;
import java.util.Base64;

/** One page that needs no other file, and whose policy lets it reach none. */
final class HtmlReport {
    private HtmlReport() {}

    @SuppressWarnings("NullAway") // A template takes null for no interceptor.
    static void write(RunView run, Writer out) throws IOException {
        String style = resource("theme.css") + resource("page.css");
        String script = resource("page.js");
        String policy = policy(style) + "; script-src " + source(script);
        StringOutput html = new StringOutput();
        JtepageGenerated.render(new OwaspHtmlTemplateOutput(html), null, Page.of(run), policy, style, script);
        out.write(SafeText.lines(html.toString()));
    }

    @SuppressWarnings("NullAway") // As above.
    static void writeHistory(Timeline history, Writer out) throws IOException {
        String style = resource("theme.css") + resource("page.css") + resource("history.css");
        StringOutput html = new StringOutput();
        JtehistoryGenerated.render(new OwaspHtmlTemplateOutput(html), null, history, policy(style), style);
        out.write(SafeText.lines(html.toString()));
    }

    @SuppressWarnings("NullAway") // As above.
    static void writeHealth(CheckReport health, Writer out) throws IOException {
        String style = resource("theme.css") + resource("page.css");
        StringOutput html = new StringOutput();
        JtehealthGenerated.render(new OwaspHtmlTemplateOutput(html), null, health, policy(style), style);
        out.write(SafeText.lines(html.toString()));
    }

    private static String policy(String style) {
        return "default-src 'none'; base-uri 'none'; form-action 'none'; style-src " + source(style);
    }

    /** As it will stand in the page, whatever line ends it was checked out with, so that its hash holds. */
    static String resource(String name) throws IOException {
        return SafeText.lines(Resources.toString(Resources.getResource(HtmlReport.class, name), UTF_8));
    }

    private static String source(String text) {
        return "'sha256-"
                + Base64.getEncoder()
                        .encodeToString(Hashing.sha256().hashString(text, UTF_8).asBytes()) + "'";
    }
}
