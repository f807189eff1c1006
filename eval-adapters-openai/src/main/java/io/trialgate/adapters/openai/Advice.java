package io.trialgate.adapters.openai;

import io.trialgate.domain.value.Value;
import io.trialgate.support.provider.ErrorAdvice;

/** What to do about the errors that servers of OpenAI's protocols are known for. */
record Advice(Api api) implements ErrorAdvice {
    @Override
    public String forAddress() {
        return "check model, api, and base_url, which usually ends in /v1";
    }

    @Override
    public String forSetting(String clues, Value sent) {
        if (api == Api.CHAT && clues.contains("responses")) {
            return "set api: responses";
        } else if (sent.at("/response_format/type").text().equals("json_schema")
                && (clues.contains("response_format") || clues.contains("json_schema"))
                && !clues.contains("invalid schema")) {
            return "if the server takes no schema, set parameters: {response_format: {type: json_object}}"
                    + " and no output_schema";
        }
        return ErrorAdvice.super.forSetting(clues, sent)
                + (clues.contains("store") ? ", where parameters: {store: null} leaves it out" : "");
    }
}
