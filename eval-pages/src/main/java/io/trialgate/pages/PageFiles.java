package io.trialgate.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import io.trialgate.domain.value.SafeText;
import java.io.IOException;

/** The styles, scripts and markup that pages carry in their jars. */
public final class PageFiles {
    private PageFiles() {}

    /** The colours and base styles of every page. */
    public static String theme() throws IOException {
        return read(PageFiles.class, "theme.css");
    }

    /** A file beside a class, with Unix line ends however it was checked out, so that its hash in a policy matches. */
    public static String read(Class<?> beside, String name) throws IOException {
        return SafeText.lines(Resources.toString(Resources.getResource(beside, name), UTF_8));
    }
}
