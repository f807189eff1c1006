package io.trialgate.adapters.openai;

/** The two protocols. */
enum Api {
    CHAT("/chat/completions"),
    RESPONSES("/responses");

    private final String path;

    Api(String path) {
        this.path = path;
    }

    String path() {
        return path;
    }
}
