package com.acme;

import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.support.http.InlineFiles;
import io.trialgate.support.provider.ModelEndpoint;
import io.trialgate.support.provider.ReplyBuilder;
import io.trialgate.support.transcript.StopReason;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Speaks a made-up protocol, in which each reply has a seal that must go back with it. */
record AcmeModel(ModelEndpoint endpoint, String name) implements Model {
    @Override
    public Set<Feature> features() {
        return EnumSet.allOf(Feature.class);
    }

    @Override
    public Reply complete(Request request) throws Failure, InterruptedException {
        InlineFiles files = new InlineFiles();
        List<Value> turns = new ArrayList<>();
        for (Message message : request.messages()) {
            turns.add(turn(message, files));
        }
        List<?> tools = request.tools().stream()
                .map(tool -> Map.of("name", tool.name(), "about", tool.description(), "schema", tool.parameters()))
                .toList();
        Value body = Value.object()
                .put("model", name)
                .put("turns", Value.list(turns))
                .put("tools", Value.from(tools))
                .put("schema", request.format() == null ? Value.MISSING : request.format().schema())
                .build();
        return endpoint.post(body, files, reply -> read(reply, turns.size()));
    }

    private static Value turn(Message message, InlineFiles files) throws Failure {
        List<Object> parts = new ArrayList<>();
        for (Part part : message.parts()) {
            if (part instanceof Part.Text text) {
                parts.add(Map.of("text", text.text()));
            } else if (part instanceof Part.ToolCall call) {
                parts.add(Map.of("call", call.id(), "name", call.name(), "arguments", call.argumentsText()));
            } else if (part instanceof Part.ToolResult result) {
                parts.add(Map.of("call", result.callId(), "result", result.text(), "failed", result.failed()));
            } else if (part instanceof Part.Media media && media.attachment() != null) {
                InlineFiles.File file = files.add(media.attachment());
                parts.add(Map.of("type", file.mediaType(), "base64", file.base64()));
            } else if (!(part instanceof Part.Reasoning)) {
                throw Failure.environment("Acme has no place for a part of this case's input").withoutRetry();
            }
        }
        return Value.object()
                .put("role", message.roleName())
                .put("parts", Value.from(parts))
                .put("seal", message.source().get("seal"))
                .build();
    }

    private static Reply read(Value body, int turn) throws Failure {
        if (!body.get("text").isText()) {
            throw new IllegalArgumentException("it has no text");
        }
        StopReason reason = switch (body.get("stop").text()) {
            case "done" -> StopReason.ANSWERED;
            case "calls" -> StopReason.CALLED_TOOLS;
            case "limit" -> StopReason.TOKEN_LIMIT;
            default -> throw ReplyBuilder.unknown("stop", body.get("stop").text());
        };
        ReplyBuilder reply = new ReplyBuilder(turn);
        reply.addContent(body.get("text"));
        for (Value call : body.get("calls").items()) {
            Object function = Map.of("name", call.get("name"), "arguments", call.get("arguments"));
            reply.call(Value.from(Map.of("id", call.get("id"), "function", function)));
        }
        return reply.reply(Value.object().put("seal", body.get("seal")), reason, body.get("usage"), body.get("model"));
    }
}
