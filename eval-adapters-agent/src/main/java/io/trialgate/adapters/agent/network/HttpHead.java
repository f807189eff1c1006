package io.trialgate.adapters.agent.network;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The first line and the headers of an HTTP request or response. */
record HttpHead(String firstLine, List<String> headers) {
    private static final int MAX_LENGTH = 64 << 10;
    private static final Pattern HOP_BY_HOP = Pattern.compile("(?is)(?:connection|keep-alive|proxy-[\\w-]+):.*");

    static HttpHead read(SocketChannel channel) throws IOException {
        String first = readLine(channel);
        List<String> headers = new ArrayList<>();
        int length = 0;
        for (String line = readLine(channel); !line.isEmpty(); line = readLine(channel)) {
            length += line.length();
            requireShort(length);
            headers.add(line);
        }
        return new HttpHead(first, headers);
    }

    /** Reads byte by byte, so that all that follows the line stays in the channel. */
    static String readLine(SocketChannel channel) throws IOException {
        StringBuilder line = new StringBuilder();
        ByteBuffer one = ByteBuffer.allocate(1);
        while (channel.read(one.clear()) > 0) {
            if (one.get(0) == '\n') {
                return line.toString().stripTrailing();
            }
            requireShort(line.append((char) Byte.toUnsignedInt(one.get(0))).length());
        }
        throw new EOFException("the connection was closed");
    }

    private static void requireShort(int length) throws IOException {
        if (length > MAX_LENGTH) {
            throw new IOException("the headers are longer than " + (MAX_LENGTH >> 10) + " KB");
        }
    }

    boolean hasStatus(char firstDigit) {
        return firstLine.matches("\\S+ " + firstDigit + "\\d\\d.*");
    }

    /** The same head as the last of its connection, since a client's next request may be meant for another host. */
    HttpHead closing() {
        return new HttpHead(
                firstLine,
                Stream.concat(
                                headers.stream()
                                        .filter(HOP_BY_HOP.asMatchPredicate().negate()),
                                Stream.of("Connection: close"))
                        .toList());
    }

    void write(SocketChannel channel) throws IOException {
        Relay.write(
                channel,
                Stream.concat(Stream.of(firstLine), headers.stream())
                        .collect(Collectors.joining("\r\n", "", "\r\n\r\n")));
    }
}
