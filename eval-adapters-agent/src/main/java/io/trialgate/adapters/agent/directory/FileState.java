package io.trialgate.adapters.agent.directory;

import io.trialgate.adapters.agent.fixture.FileDigest;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;

/**
 * What is at one path, as far as a change to it counts.
 *
 * @param content a file's digest, or a link's target
 */
record FileState(Kind kind, String content, long size, boolean executable) {
    enum Kind {
        FILE,
        FOLDER,
        LINK,
        /** A pipe, a socket or a device, which is never opened. */
        SPECIAL,
        UNREADABLE
    }

    static FileState read(Path path, BasicFileAttributes attributes) throws IOException {
        if (attributes.isSymbolicLink()) {
            return new FileState(Kind.LINK, Files.readSymbolicLink(path).toString(), 0, false);
        } else if (!attributes.isRegularFile()) {
            return new FileState(attributes.isDirectory() ? Kind.FOLDER : Kind.SPECIAL, "", 0, false);
        }
        try {
            return new FileState(Kind.FILE, FileDigest.of(path), attributes.size(), isExecutable(path));
        } catch (AccessDeniedException e) {
            return new FileState(Kind.UNREADABLE, "", attributes.size(), false);
        }
    }

    static boolean isExecutable(Path file) throws IOException {
        PosixFileAttributeView view =
                Files.getFileAttributeView(file, PosixFileAttributeView.class, LinkOption.NOFOLLOW_LINKS);
        return view != null && view.readAttributes().permissions().contains(PosixFilePermission.OWNER_EXECUTE);
    }

    Value toValue() {
        Value.Builder value = Value.object().put("kind", Words.of(kind));
        if (kind == Kind.FILE) {
            value.put("bytes", size).put("sha256", content).put("executable", executable ? Value.TRUE : Value.MISSING);
        }
        return value.put("target", kind == Kind.LINK ? content : null).build();
    }
}
