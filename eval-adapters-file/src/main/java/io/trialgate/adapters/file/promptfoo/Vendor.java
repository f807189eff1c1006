package io.trialgate.adapters.file.promptfoo;

import java.util.List;
import java.util.Optional;

/**
 * Where the models of one of promptfoo's provider prefixes are served.
 *
 * @param type the type of model that speaks the vendor's protocol
 * @param baseUrl empty if it is the type's default, or the configuration must give it
 * @param keyVariable empty if no key is needed
 */
record Vendor(String name, String type, String baseUrl, String keyVariable) {
    private static final List<Vendor> ALL = List.of(
            new Vendor("openai", "openai", "", "OPENAI_API_KEY"),
            new Vendor("anthropic", "anthropic", "", "ANTHROPIC_API_KEY"),
            new Vendor("google|palm", "gemini", "", "GOOGLE_API_KEY"),
            compatible("azure|azureopenai", "", "AZURE_API_KEY"),
            compatible("ai21", "https://api.ai21.com/studio/v1", "AI21_API_KEY"),
            compatible("aimlapi", "https://api.aimlapi.com/v1", "AIML_API_KEY"),
            compatible(
                    "alibaba|alicloud|aliyun|dashscope",
                    "https://dashscope-intl.aliyuncs.com/compatible-mode/v1",
                    "DASHSCOPE_API_KEY"),
            compatible("cerebras", "https://api.cerebras.ai/v1", "CEREBRAS_API_KEY"),
            compatible("cometapi", "https://api.cometapi.com/v1", "COMETAPI_KEY"),
            compatible("deepseek", "https://api.deepseek.com/v1", "DEEPSEEK_API_KEY"),
            compatible("docker", "http://localhost:12434/engines/v1", ""),
            compatible("fireworks", "https://api.fireworks.ai/inference/v1", "FIREWORKS_API_KEY"),
            compatible("github", "https://models.github.ai/inference", "GITHUB_TOKEN"),
            compatible("groq", "https://api.groq.com/openai/v1", "GROQ_API_KEY"),
            compatible("helicone", "http://localhost:8080/ai", ""),
            compatible("huggingface|hf", "https://router.huggingface.co/v1", "HF_TOKEN"),
            compatible("hyperbolic", "https://api.hyperbolic.xyz/v1", "HYPERBOLIC_API_KEY"),
            compatible("litellm", "http://localhost:4000", "LITELLM_API_KEY"),
            compatible("llamaapi", "https://api.llama.com/compat/v1", "LLAMA_API_KEY"),
            compatible("localai", "http://localhost:8080/v1", ""),
            compatible("mistral", "https://api.mistral.ai/v1", "MISTRAL_API_KEY"),
            compatible("nscale", "https://inference.api.nscale.com/v1", "NSCALE_SERVICE_TOKEN"),
            compatible("ollama", "http://localhost:11434/v1", ""),
            compatible("openrouter", "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
            compatible("perplexity", "https://api.perplexity.ai", "PERPLEXITY_API_KEY"),
            compatible("togetherai", "https://api.together.xyz/v1", "TOGETHER_API_KEY"),
            compatible("truefoundry", "https://llm-gateway.truefoundry.com", "TRUEFOUNDRY_API_KEY"),
            compatible("xai", "https://api.x.ai/v1", "XAI_API_KEY"));

    private static Vendor compatible(String names, String baseUrl, String keyVariable) {
        return new Vendor(names, "openai", baseUrl, keyVariable);
    }

    /** The vendor of a prefix, under the first of its names. */
    static Optional<Vendor> of(String prefix) {
        return ALL.stream()
                .filter(vendor -> prefix.matches(vendor.name))
                .map(vendor -> new Vendor(
                        vendor.name.replaceFirst("\\|.*", ""), vendor.type, vendor.baseUrl, vendor.keyVariable))
                .findFirst();
    }

    boolean is(String other) {
        return name.equals(other);
    }
}
