package io.trialgate.adapters.agent.network;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A name or an address, and a port.
 *
 * @param name in lower case; an address has its shortest form, without brackets
 */
public record Host(String name, int port) {
    static final String LOOPBACK = "127.0.0.1";

    private static final Pattern NAME = Pattern.compile("(?=.{1,253}$)(?:[\\w-]++\\.)*+[a-z_][\\w-]*+");

    /** Reads {@code HOST:PORT} without looking anything up. Throws {@link IllegalArgumentException}. */
    public static Host parse(String text) {
        HostAndPort parts = HostAndPort.fromString(text);
        String name = parts.getHost().toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
        checkArgument(parts.getPortOrDefault(0) > 0);
        if (InetAddresses.isInetAddress(name)) {
            return new Host(InetAddresses.toAddrString(InetAddresses.forString(name)), parts.getPort());
        }
        checkArgument(NAME.matcher(name).matches());
        return new Host(name, parts.getPort());
    }

    boolean isAddress() {
        return InetAddresses.isInetAddress(name);
    }

    /** The same host, with {@code localhost} spelt as its address. */
    Host canonical() {
        return name.equals("localhost") ? new Host(LOOPBACK, port) : this;
    }

    @Override
    public String toString() {
        return HostAndPort.fromParts(name, port).toString();
    }
}
