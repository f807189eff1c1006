package io.trialgate.adapters.agent.command;

import io.trialgate.adapters.agent.TurnRequest;
import io.trialgate.adapters.agent.fixture.TempFolders;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attachments;
import io.trialgate.ports.Failure;
import io.trialgate.ports.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies of attachments for one program at a time, in a private folder that is made when it is first needed. For one thread. */
final class AttachmentFiles implements AutoCloseable {
    private final TempFolders tempFolders = new TempFolders(Path.of(System.getProperty("java.io.tmpdir")));
    private final Map<Attachment, Path> files = new HashMap<>();
    private @Nullable Path folder;

    Path folder() throws Failure {
        if (folder == null) {
            try {
                folder = tempFolders.newFolder();
            } catch (IOException e) {
                throw Failure.environment(
                        "a temporary folder for attachments could not be made: " + TextFiles.cause(e));
            }
        }
        return folder;
    }

    boolean isEmpty() {
        return files.isEmpty();
    }

    /** Writes the files, which stay until {@link #clear}, and returns the list of their paths; missing if there are none. */
    Value add(List<Attachment> attachments) throws Failure {
        for (Attachment attachment : attachments) {
            try {
                files.put(attachment, Attachments.copy(attachment, folder()));
            } catch (UncheckedIOException e) {
                throw Failure.environment(String.valueOf(e.getMessage())).withoutRetry();
            }
        }
        return attachments.isEmpty()
                ? Value.MISSING
                : Value.list(attachments.stream().map(this::pathOf).toList());
    }

    /** The request with the paths of its task's attachments, and with a path in each part of its messages that is one. */
    TurnRequest add(TurnRequest request) throws Failure {
        Value paths = add(request.task().attachments());
        return isEmpty()
                ? request
                : request.withAttachments(
                        paths,
                        each -> each.toValue().toBuilder()
                                .put("path", pathOf(each))
                                .build());
    }

    /** Deletes the files. The folder stays, since a sandbox may have it mounted. */
    void clear() {
        files.values().forEach(file -> file.toFile().delete());
        files.clear();
    }

    @Override
    public void close() {
        tempFolders.close();
    }

    private Value pathOf(Attachment attachment) {
        return Value.of(String.valueOf(files.get(attachment)));
    }
}
