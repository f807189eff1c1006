package io.trialgate.web;

import io.trialgate.pages.PageFiles;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** Serves the styles and scripts of this module, and those that it shares with the reports. */
final class StaticFiles {
    private static final Pattern NAME = Pattern.compile("[a-z-]+\\.(css|js)");
    private static final List<Class<?>> PACKAGES = List.of(StaticFiles.class, PageFiles.class);

    private StaticFiles() {}

    static Reply answer(Request request) throws IOException {
        String name = request.get("name");
        for (Class<?> beside : PACKAGES) {
            if (NAME.matcher(name).matches() && beside.getResource(name) != null) {
                return Reply.text(
                        200, name.endsWith(".css") ? "text/css" : "text/javascript", PageFiles.read(beside, name));
            }
        }
        throw new NotFoundException("there is no such file");
    }
}
