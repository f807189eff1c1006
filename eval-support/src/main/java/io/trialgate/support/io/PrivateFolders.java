package io.trialgate.support.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** Folders that only their user may enter. On Windows a folder keeps the rights that it inherits. */
public final class PrivateFolders {
    private static final Set<PosixFilePermission> USER_ONLY = PosixFilePermissions.fromString("rwx------");
    private static final int SETGID_OR_STICKY = 0x600;

    private PrivateFolders() {}

    /** Creates a folder, which must not exist yet. */
    public static Path create(Path folder) throws IOException {
        return hasModes(folder)
                ? Files.createDirectory(folder, PosixFilePermissions.asFileAttribute(USER_ONLY))
                : Files.createDirectory(folder);
    }

    /** Closes a folder to others, unless its setgid or sticky bit says that it was made to be shared. */
    public static void restrict(Path folder) throws IOException {
        if (hasModes(folder) && ((int) Files.getAttribute(folder, "unix:mode") & SETGID_OR_STICKY) == 0) {
            Files.setPosixFilePermissions(folder, USER_ONLY);
        }
    }

    private static boolean hasModes(Path folder) {
        return folder.getFileSystem().supportedFileAttributeViews().contains("unix");
    }
}
