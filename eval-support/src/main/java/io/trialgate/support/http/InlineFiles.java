package io.trialgate.support.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.TextFiles;
import io.trialgate.support.json.Json;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.EntityTemplate;
import org.apache.hc.core5.io.IOCallback;

/**
 * The attachments of one request, whose JSON holds them in Base64. The JSON is built with a placeholder for each, and
 * {@link HttpEndpoint#post(Value, InlineFiles)} encodes the content as it is sent, so that none is held in memory. For one thread.
 */
public final class InlineFiles {
    private static final Pattern DATA_URL = Pattern.compile("data:([\\w.+/-]++)(?:;[\\w.+=-]++)*?;base64,");

    private final List<Attachment> attachments = new ArrayList<>();

    /** Random, so that no text of a case or a model can hold it. Empty until there is an attachment. */
    private String mark = "";

    /** An image or a document as a request holds it. {@code base64} may be a placeholder, which must be used whole. */
    public record File(String mediaType, String name, String base64) {
        public boolean isImage() {
            return mediaType.startsWith("image/");
        }

        public String dataUrl() {
            return "data:" + mediaType + ";base64," + base64;
        }
    }

    /** An attachment could not be read. It is no fault of the connection's. */
    static final class UnreadableException extends IOException {
        private static final long serialVersionUID = 1;

        UnreadableException(Attachment attachment, IOException cause) {
            super("the attachment " + attachment + " could not be sent: " + TextFiles.cause(cause), cause);
        }
    }

    public File add(Attachment attachment) {
        if (attachments.isEmpty()) {
            mark = UUID.randomUUID().toString();
        }
        attachments.add(attachment);
        return new File(attachment.mediaType(), attachment.fileName(), mark + (attachments.size() - 1) + mark);
    }

    /** A part's attachment, or the data URL that it holds in OpenAI's chat form. Empty for anything else, such as an address. */
    public Optional<File> add(Part.Media part) {
        Attachment attachment = part.attachment();
        if (attachment != null) {
            return Optional.of(add(attachment));
        }
        Value file = part.source().get("file");
        String url = file.isObject() ? file.get("file_data").text() : urlOf(part);
        Matcher data = DATA_URL.matcher(url);
        return data.lookingAt()
                ? Optional.of(new File(data.group(1), file.get("filename").text(), url.substring(data.end())))
                : Optional.empty();
    }

    /** The URL of an image in OpenAI's chat form; empty text for any other part. */
    public static String urlOf(Part.Media part) {
        Value image = part.source().get("image_url");
        return (image.isObject() ? image.get("url") : image).text();
    }

    /** The message with its attachments as OpenAI's chat form holds images and files. */
    public Message inChatForm(Message message) {
        return message.withAttachmentsAs(this::chatPart);
    }

    /** True if this JSON holds the content of each of these attachments. */
    public boolean areAllIn(Value json, List<Attachment> wanted) {
        String text = Json.write(json);
        return IntStream.range(0, attachments.size())
                .filter(number -> text.contains(mark + number + mark))
                .mapToObj(attachments::get)
                .toList()
                .containsAll(wanted);
    }

    /** An attachment as a part of a message in OpenAI's chat form. */
    public Value chatPart(Attachment attachment) {
        File file = add(attachment);
        return file.isImage()
                ? Value.from(ImmutableMap.of("type", "image_url", "image_url", Map.of("url", file.dataUrl())))
                : Value.from(ImmutableMap.of(
                        "type", "file", "file", ImmutableMap.of("filename", file.name(), "file_data", file.dataUrl())));
    }

    /** The body that this JSON stands for. {@code onStart} is run before its first byte is written. */
    HttpEntity entity(Value json, ContentType type, Runnable onStart) {
        String text = Json.write(json);
        // The even pieces are JSON, and the odd ones are the numbers of attachments.
        List<String> pieces =
                attachments.isEmpty() ? List.of(text) : Splitter.on(mark).splitToList(text);
        List<IOCallback<OutputStream>> writers = new ArrayList<>();
        long length = 0;
        for (int i = 0; i < pieces.size(); i++) {
            if (i % 2 == 0) {
                byte[] bytes = pieces.get(i).getBytes(UTF_8);
                writers.add(out -> out.write(bytes));
                length += bytes.length;
            } else {
                Attachment attachment = attachments.get(Integer.parseInt(pieces.get(i)));
                writers.add(out -> encode(attachment, out));
                length += (attachment.size() + 2) / 3 * 4;
            }
        }
        return new EntityTemplate(length, type, null, out -> {
            onStart.run();
            for (IOCallback<OutputStream> writer : writers) {
                writer.execute(out);
            }
        });
    }

    private static void encode(Attachment attachment, OutputStream connection) throws IOException {
        BodyStream body = new BodyStream(connection);
        try {
            OutputStream base64 = Base64.getEncoder().wrap(body);
            attachment.writeTo(base64);
            base64.close();
        } catch (IOException e) {
            throw body.broken ? e : new UnreadableException(attachment, e);
        }
    }

    /** A request's body, which stays open when the encoder is closed, and tells its own failures from an attachment's. */
    private static final class BodyStream extends FilterOutputStream {
        boolean broken;

        BodyStream(OutputStream connection) {
            super(connection);
        }

        @Override
        public void write(int oneByte) throws IOException {
            write(new byte[] {(byte) oneByte}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) throws IOException {
            broken = true;
            out.write(bytes, start, length);
            broken = false;
        }

        @Override
        public void close() {}
    }
}
