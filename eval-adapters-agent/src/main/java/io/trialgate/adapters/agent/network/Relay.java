package io.trialgate.adapters.agent.network;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringJoiner;
import java.util.concurrent.locks.LockSupport;

/**
 * A small program that runs in a sandbox's own network, and passes every connection to the {@link Gateway}'s Unix socket.
 * It decides nothing. Its class file is copied and run alone, so it may use only the JDK, and no nested class.
 */
final class Relay {
    static final String SOCKET = "socket";
    static final String LISTENERS = "listeners";
    static final String LOOKUP = "lookup ";
    static final String READY = "ready";

    private static final int BACKLOG = 256;
    private static final int DNS_PORT = 53;
    private static final int DNS_HEADER = 12;
    private static final int NO_SUCH_NAME = 0x8183;
    private static final int TYPE_A = 1;
    private static final int TYPE_AAAA = 28;

    private Relay() {}

    /** Takes the gateway's folder, closes its own output once it listens, and ends when the gateway does. */
    public static void main(String[] arguments) throws IOException {
        SocketAddress gateway = UnixDomainSocketAddress.of(Path.of(arguments[0], SOCKET));
        for (String line : Files.readAllLines(Path.of(arguments[0], LISTENERS))) {
            String[] parts = line.split(" ", -1);
            ServerSocketChannel listener = ServerSocketChannel.open()
                    .bind(new InetSocketAddress(parts[0], Integer.parseInt(parts[1])), BACKLOG);
            start(() -> accept(listener, gateway, parts[2]));
        }
        DatagramChannel dns =
                DatagramChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), DNS_PORT));
        start(() -> {
            while (dns.isOpen()) {
                denyLookup(dns, gateway);
            }
        });
        try (SocketChannel silent = SocketChannel.open(gateway)) {
            System.out.print(READY);
            System.out.close();
            System.err.close();
            silent.read(ByteBuffer.allocate(1));
        }
    }

    private static void accept(ServerSocketChannel listener, SocketAddress gateway, String destination) {
        while (true) {
            try {
                SocketChannel client = listener.accept();
                start(() -> forward(client, gateway, destination));
            } catch (IOException outOfFiles) {
                LockSupport.parkNanos(10_000_000);
            }
        }
    }

    private static void forward(SocketChannel client, SocketAddress gateway, String destination) {
        try (client;
                SocketChannel outside = call(gateway, destination)) {
            client.setOption(StandardSocketOptions.TCP_NODELAY, true);
            Thread upload = start(() -> copy(client, outside));
            copy(outside, client);
            upload.join();
        } catch (IOException | InterruptedException gatewayIsGone) {
            // The client sees its connection close.
        }
    }

    /** Answers one query with "no such name", after the gateway has noted the name. Allowed names are in /etc/hosts. */
    private static void denyLookup(DatagramChannel dns, SocketAddress gateway) {
        try {
            ByteBuffer packet = ByteBuffer.allocate(512);
            SocketAddress client = dns.receive(packet);
            packet.flip().position(DNS_HEADER);
            StringJoiner name = new StringJoiner(".");
            for (int length = packet.get(); length > 0; length = packet.get()) {
                byte[] label = new byte[length];
                packet.get(label);
                name.add(new String(label, StandardCharsets.ISO_8859_1));
            }
            int type = packet.getInt() >>> 16;
            if (type == TYPE_A || type == TYPE_AAAA) {
                try (SocketChannel outside = call(gateway, LOOKUP.concat(name.toString()))) {
                    outside.read(ByteBuffer.allocate(1));
                }
            }
            // The reply is the question alone.
            dns.send(
                    packet.flip()
                            .putShort(2, (short) NO_SUCH_NAME)
                            .putShort(6, (short) 0)
                            .putInt(8, 0),
                    client);
        } catch (IOException | IllegalArgumentException | BufferUnderflowException malformed) {
            // It gets no answer.
        }
    }

    private static SocketChannel call(SocketAddress gateway, String firstLine) throws IOException {
        SocketChannel channel = SocketChannel.open(gateway);
        write(channel, firstLine.concat("\n"));
        return channel;
    }

    static void write(SocketChannel channel, String text) throws IOException {
        channel.write(StandardCharsets.ISO_8859_1.encode(text));
    }

    /** Copies bytes as they come, and passes their end on. */
    static void copy(SocketChannel from, SocketChannel to) {
        ByteBuffer buffer = ByteBuffer.allocate(16 << 10);
        try {
            try {
                while (from.read(buffer.clear()) >= 0) {
                    to.write(buffer.flip());
                }
            } finally {
                to.shutdownOutput();
            }
        } catch (IOException broken) {
            // The other direction ends by itself, and may still hold a reply.
        }
    }

    static Thread start(Runnable work) {
        Thread thread = new Thread(work, "trialgate-network");
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
