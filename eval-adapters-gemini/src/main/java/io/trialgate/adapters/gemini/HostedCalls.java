package io.trialgate.adapters.gemini;

import com.google.common.base.Ascii;
import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the calls of tools that Gemini ran itself, and writes them as the items that transcripts read as hosted calls. */
final class HostedCalls {
    private static final String WEB_SEARCH = "web_search";
    private static final String FILE_SEARCH = "file_search";
    private static final String URL_CONTEXT = "url_context";

    /** The tools by the kind of source that they give. A source of any other kind counts as a tool of that name. */
    private static final Map<String, String> BY_SOURCE =
            Map.of("web", WEB_SEARCH, "image", WEB_SEARCH, "retrievedContext", FILE_SEARCH, "maps", "google_maps");

    private final List<Value> items = new ArrayList<>();
    private final Set<String> used = new HashSet<>();

    private HostedCalls() {}

    static List<Value> of(Value candidate) {
        HostedCalls calls = new HostedCalls();
        candidate.at("/content/parts").items().forEach(calls::addPart);
        calls.addMetadata(candidate);
        return calls.items;
    }

    private void addPart(Value part) {
        if (part.get("executableCode").isObject()) {
            add("code_execution", part.get("executableCode"));
        } else if (part.get("codeExecutionResult").isObject()) {
            addUnlessSeen("code_execution", Map.of());
        }
        if (part.get("toolCall").isObject()) {
            add(toolOf(part.get("toolCall")), part.at("/toolCall/args"));
        } else if (part.get("toolResponse").isObject()) {
            addUnlessSeen(toolOf(part.get("toolResponse")), Map.of());
        }
    }

    /** Unless a request asks for them as parts, only the metadata shows that these tools ran. */
    private void addMetadata(Value candidate) {
        Value grounding = candidate.get("groundingMetadata");
        List<Value> urls = candidate.at("/urlContextMetadata/urlMetadata").items().stream()
                .map(url -> url.get("retrievedUrl"))
                .filter(Value::isText)
                .distinct()
                .toList();
        if (!candidate.at("/urlContextMetadata/urlMetadata").items().isEmpty()) {
            addUnlessSeen(URL_CONTEXT, Map.of("urls", urls));
        }
        List<Value> queries = listed(grounding, "webSearchQueries", "imageSearchQueries");
        if (!queries.isEmpty() || !grounding.get("searchEntryPoint").fields().isEmpty()) {
            addUnlessSeen(WEB_SEARCH, Map.of("queries", queries));
        }
        for (Value source : grounding.get("groundingChunks").items()) {
            source.fields().forEach((kind, content) -> {
                // The pages that url_context read are listed as sources from the web too.
                if (content.isObject() && !(kind.equals("web") && used.contains(URL_CONTEXT))) {
                    addUnlessSeen(BY_SOURCE.getOrDefault(kind, kind), Map.of());
                }
            });
        }
        List<Value> retrievals = listed(grounding, "retrievalQueries");
        if (!retrievals.isEmpty()) {
            addUnlessSeen(FILE_SEARCH, Map.of("queries", retrievals));
        }
    }

    private static List<Value> listed(Value object, String... keys) {
        return Stream.of(keys)
                .flatMap(key -> object.get(key).items().stream())
                .distinct()
                .toList();
    }

    private static String toolOf(Value call) {
        String type = call.get("toolType").isText() ? call.get("toolType").text() : "TOOL_TYPE_UNSPECIFIED";
        return type.startsWith("GOOGLE_SEARCH") ? WEB_SEARCH : Ascii.toLowerCase(type);
    }

    private void addUnlessSeen(String tool, Map<String, ?> arguments) {
        if (!used.contains(tool)) {
            add(tool, Value.from(arguments));
        }
    }

    private void add(String tool, Value arguments) {
        used.add(tool);
        items.add(Value.object()
                .put("type", "hosted_call")
                .put("name", tool)
                .put("arguments", arguments.isAbsent() ? Value.object().build() : arguments)
                .build());
    }
}
