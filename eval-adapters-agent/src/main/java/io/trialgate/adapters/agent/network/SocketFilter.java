package io.trialgate.adapters.agent.network;

import io.trialgate.ports.Failure;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * A seccomp filter that lets a program open only those sockets that a network namespace confines. A Unix socket is a file,
 * which even a read-only mount lets a program connect to.
 */
final class SocketFilter {
    // Instructions of classic BPF.
    private static final int LOAD = 0x20;
    private static final int IF_EQUAL = 0x15;
    private static final int IF_AT_LEAST = 0x35;
    private static final int RETURN = 0x06;

    // Places in struct seccomp_data.
    private static final int CALL = 0;
    private static final int ARCHITECTURE = 4;
    private static final int FIRST_ARGUMENT = 16;

    private static final int ALLOW = 0x7fff0000;
    private static final int DENY_WITH_EACCES = 0x0005000d;
    private static final int FIRST_X32_CALL = 0x40000000;
    private static final int IO_URING_SETUP = 425;
    private static final int AF_INET = 2;
    private static final int AF_INET6 = 10;
    private static final int AF_NETLINK = 16;

    private SocketFilter() {}

    static byte[] forThisMachine() throws Failure {
        String processor = System.getProperty("os.arch");
        return switch (processor) {
            case "amd64" -> compile(0xc000003e, 41);
            case "aarch64" -> compile(0xc00000b7, 198);
            default ->
                throw Failure.environment("its network can be limited only on x86-64 and ARM64, not on " + processor);
        };
    }

    private static byte[] compile(int architecture, int socketCall) {
        // Each row is an instruction, how many rows to skip if its test holds and if it does not, and its operand.
        int[][] rows = {
            {LOAD, 0, 0, ARCHITECTURE},
            {IF_EQUAL, 0, 8, architecture},
            {LOAD, 0, 0, CALL},
            {IF_AT_LEAST, 6, 0, FIRST_X32_CALL},
            {IF_EQUAL, 5, 0, IO_URING_SETUP},
            {IF_EQUAL, 0, 5, socketCall},
            {LOAD, 0, 0, FIRST_ARGUMENT},
            {IF_EQUAL, 3, 0, AF_INET},
            {IF_EQUAL, 2, 0, AF_INET6},
            {IF_EQUAL, 1, 0, AF_NETLINK},
            {RETURN, 0, 0, DENY_WITH_EACCES},
            {RETURN, 0, 0, ALLOW}
        };
        ByteBuffer program = ByteBuffer.allocate(8 * rows.length).order(ByteOrder.LITTLE_ENDIAN);
        for (int[] row : rows) {
            program.putShort((short) row[0])
                    .put((byte) row[1])
                    .put((byte) row[2])
                    .putInt(row[3]);
        }
        return program.array();
    }
}
