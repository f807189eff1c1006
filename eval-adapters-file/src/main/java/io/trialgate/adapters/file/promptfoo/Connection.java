package io.trialgate.adapters.file.promptfoo;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Converts a provider's address, key and headers. A secret is replaced by the name of a variable. */
final class Connection {
    static final Set<String> KEYS = Set.of(
            "apiBaseUrl",
            "apiHost",
            "apiKey",
            "apiKeyEnvar",
            "apiKeyRequired",
            "apiVersion",
            "headers",
            "organization",
            "beta");

    private static final List<Map.Entry<String, String>> HEADER_SETTINGS =
            List.of(Map.entry("organization", "OpenAI-Organization"), Map.entry("beta", "anthropic-beta"));
    private static final Pattern VARIABLE = Pattern.compile("\\{\\{\\s*env\\.(\\w+)\\s*}}");
    private static final Pattern QUERY_NAME = Pattern.compile("[?&]([^=&]+)=");

    private final Spec environment;
    private final Findings findings;
    private final ConfigSecrets secrets;
    private final Map<String, List<String>> secretsByVariable = new HashMap<>();

    /** {@code environment} is the configuration's {@code env}. The importer's own variables are never read. */
    Connection(Spec environment, Findings findings, ConfigSecrets secrets) {
        this.environment = environment;
        this.findings = findings;
        this.secrets = secrets;
        environment.value().fields().keySet().forEach(name -> {
            if (ConfigSecrets.isSecretName(name)) {
                findings.note(environment.get(name), "the value of " + name + " is not copied; export it");
            } else if (!name.matches("(OPENAI|ANTHROPIC|OLLAMA)_BASE_URL|AZURE_API_HOST")) {
                findings.leave(environment.get(name), "the variable " + name + " has no equivalent");
            }
        });
    }

    void describe(Vendor vendor, String model, String api, Spec config, Value.Builder target) {
        String url = baseUrl(vendor, config);
        if (vendor.is("azure")) {
            if (url.isEmpty()) {
                findings.leave(config, "promptfoo takes Azure's host from AZURE_API_HOST; write it into base_url");
            }
            boolean versioned = !api.equals("responses");
            url = (url.isEmpty() ? "https://your-resource.invalid" : url)
                    + (versioned ? "/openai/deployments/" + model : "/openai/v1");
            if (versioned) {
                target.put(
                        "api_version",
                        config.get("apiVersion").value().isAbsent()
                                ? "2024-12-01-preview"
                                : config.get("apiVersion").text());
            }
        }
        if (!url.isEmpty()) {
            target.put("base_url", url);
        }
        String variable = keyVariable(vendor, config);
        if (!variable.isEmpty() && !(url.isEmpty() && variable.equals(vendor.keyVariable()))) {
            target.put("api_key_env", variable);
        }
        Spec headers = config.get("headers");
        for (Map.Entry<String, String> header : HEADER_SETTINGS) {
            String text = config.get(header.getKey()).oneOrMany().stream()
                    .map(Spec::text)
                    .collect(joining(","));
            headers = text.isEmpty() ? headers : headers.with(header.getValue(), text);
        }
        headers(headers, target);
    }

    private String baseUrl(Vendor vendor, Spec config) {
        String prefix = vendor.name().toUpperCase(Locale.ROOT);
        String version = vendor.type().equals("gemini") ? "/v1beta" : vendor.is("azure") ? "" : "/v1";
        for (Spec host : List.of(config.get("apiHost"), environment.get(prefix + "_API_HOST"))) {
            if (!host.value().isAbsent()) {
                return address(host, host.text().contains("://") ? "" : "https://") + version;
            }
        }
        for (Spec base : List.of(config.get("apiBaseUrl"), environment.get(prefix + "_BASE_URL"))) {
            if (!base.value().isAbsent()) {
                String url = address(base, "");
                boolean withoutVersion = !vendor.type().equals("openai") || vendor.is("ollama");
                return withoutVersion && !url.endsWith(version) ? url + version : url;
            }
        }
        return vendor.baseUrl();
    }

    String address(Spec written, String scheme) {
        String url = scheme + Nunjucks.constant(written).text();
        if (!url.matches("https?://\\S+")) {
            throw new Unsupported(written, "the address does not start with http:// or https://");
        } else if (url.matches("\\w+://[^/]*@.*")
                || secrets.areIn(Value.of(url))
                || QUERY_NAME.matcher(url).results().anyMatch(name -> ConfigSecrets.isSecretName(name.group(1)))) {
            throw new Unsupported(written, "the address holds a credential");
        }
        return url.matches("\\w+://[^/]*/|.*/v1/") ? url.substring(0, url.length() - 1) : url;
    }

    private String keyVariable(Vendor vendor, Spec config) {
        Spec key = config.get("apiKey");
        Spec named = config.get("apiKeyEnvar");
        if (!named.value().isAbsent() && !named.text().matches("[A-Z_][A-Z\\d_]*")) {
            throw new Unsupported(named, "'apiKeyEnvar' is not the name of a variable");
        }
        String usual = named.value().isAbsent() ? vendor.keyVariable() : named.text();
        if (!key.value().isAbsent()) {
            // A key for another server must not be mistaken for the vendor's own.
            boolean elsewhere = named.value().isAbsent()
                    && (usual.isEmpty()
                            || !config.get("apiBaseUrl").value().isAbsent()
                            || (!vendor.is("azure") && !baseUrl(vendor, config).equals(vendor.baseUrl())));
            return secretVariable(key, elsewhere ? "PROVIDER_API_KEY" : usual);
        }
        return config.get("apiKeyRequired").value().equals(Value.FALSE) ? "" : usual;
    }

    /** The variable that a setting names; or else {@code fallback}, which the user is asked to export. */
    String secretVariable(Spec setting, String fallback) {
        Matcher variable = VARIABLE.matcher(setting.text());
        if (variable.matches()) {
            return variable.group(1);
        }
        String name = fallback.toUpperCase(Locale.ROOT).replaceAll("\\W", "_");
        List<String> earlier = secretsByVariable.computeIfAbsent(name, unused -> new ArrayList<>());
        if (!earlier.contains(setting.text())) {
            earlier.add(setting.text());
        }
        // Two servers must not get each other's secret.
        int number = earlier.indexOf(setting.text()) + 1;
        name += number == 1 ? "" : "_" + number;
        findings.note(setting, "a secret is not copied; export the whole value of this setting as " + name);
        return name;
    }

    boolean isSecret(String name, Value value) {
        return value.isText()
                && (ConfigSecrets.isSecretName(name)
                        || secrets.areIn(value)
                        || VARIABLE.matcher(value.text()).find());
    }

    void headers(Spec headers, Value.Builder target) {
        Value.Builder plain = Value.object();
        Value.Builder secret = Value.object();
        headers.value().fields().forEach((name, value) -> {
            if (isSecret(name, Value.of(value.text()))) {
                secret.put(name, secretVariable(headers.get(name), name + "_HEADER"));
            } else if (!name.equalsIgnoreCase("Content-Type")) {
                plain.put(name, Nunjucks.constant(headers.get(name)).text());
            } else if (!value.text().startsWith("application/json")) {
                throw new Unsupported(headers.get(name), "only a JSON request is carried over");
            }
        });
        target.put("headers", plain.size() == 0 ? Value.MISSING : plain.build());
        target.put("headers_env", secret.size() == 0 ? Value.MISSING : secret.build());
    }
}
