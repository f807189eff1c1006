package io.trialgate.adapters.postgres;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import io.trialgate.ports.EnvironmentVariables;
import java.net.URI;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.ssl.DefaultJavaSSLFactory;

/** A URI as psql reads it, completed from the environment. No refusal repeats a value, as it may be a password. */
final class Address {
    private static final String DEFAULT_SCHEMA = "trialgate";
    private static final int SOCKET_TIMEOUT_SECONDS = 30;
    private static final Pattern URI = Pattern.compile(
            "postgres(?:ql)?://(?:(?<user>[^@/?]+)@)?(?<host>[\\w.-]+|\\[[\\p{XDigit}:.]+])?(?::(?<port>\\d+))?"
                    + "(?:/(?<dbname>[^/?#]+)?)?(?:\\?(?<query>[^#]*))?");
    private static final Pattern PASSWORD = Pattern.compile("(?is)://.*(:|%3a).*@|password=");
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d+){3}|\\[?::1]?");
    private static final List<String> OPTIONS =
            List.of("schema", "user", "connections", "sslmode", "sslrootcert", "sslcert", "sslkey");
    private static final List<String> SSL_MODES =
            List.of("disable", "allow", "prefer", "require", "verify-ca", "verify-full");
    private static final Map<String, String> VARIABLES = Map.of(
            "host",
            "PGHOST",
            "port",
            "PGPORT",
            "user",
            "PGUSER",
            "dbname",
            "PGDATABASE",
            "sslmode",
            "PGSSLMODE",
            "sslrootcert",
            "PGSSLROOTCERT",
            "sslcert",
            "PGSSLCERT",
            "sslkey",
            "PGSSLKEY");

    private final Map<String, String> settings;
    private final String host;
    private final int port;
    private final String user;
    private final String database;
    private final String schema;
    private final int connections;
    private final boolean trustsSystem;
    private final String sslMode;

    private Address(Map<String, String> settings) {
        this.settings = settings;
        host = settings.getOrDefault("host", "");
        checkArgument(
                !host.isEmpty() && !host.startsWith("/"), "name the server, as in postgresql://USER@HOST/DATABASE");
        port = number("port", 5432, 65_535);
        user = settings.getOrDefault("user", System.getProperty("user.name"));
        database = settings.getOrDefault("dbname", user);
        schema = settings.getOrDefault("schema", DEFAULT_SCHEMA);
        checkArgument(
                schema.matches("[a-z_][a-z0-9_]{0,62}"),
                "a schema's name is up to 63 lower-case letters, digits and underscores, and starts with no digit");
        connections = number("connections", 8, 1000);
        boolean remote = !LOOPBACK.matcher(host).matches();
        trustsSystem = "system".equals(settings.get("sslrootcert"))
                || (remote && Stream.of("sslmode", "sslrootcert", "sslcert").noneMatch(settings::containsKey));
        // psql's default does not verify the server, so an impostor could get the password and the cases.
        sslMode = settings.getOrDefault("sslmode", remote || trustsSystem ? "verify-full" : "prefer");
        checkArgument(SSL_MODES.contains(sslMode), "sslmode is one of %s", String.join(", ", SSL_MODES));
        checkArgument(!trustsSystem || sslMode.equals("verify-full"), "sslrootcert=system needs sslmode=verify-full");
    }

    static Address of(String uri, EnvironmentVariables variables) {
        checkArgument(
                !PASSWORD.matcher(uri).find(),
                "the store's URI must hold no password; set PGPASSWORD or use ~/.pgpass (in an option, write @ as %40)");
        Matcher parts = URI.matcher(uri);
        checkArgument(
                parts.matches(), "expected a URI such as postgresql://USER@HOST:5432/DATABASE?sslmode=verify-full");
        Map<String, String> settings = new HashMap<>();
        VARIABLES.forEach((key, variable) -> variables.plain(variable).ifPresent(value -> settings.put(key, value)));
        variables.secret("PGPASSWORD").ifPresent(value -> settings.put("password", value));
        for (String key : List.of("user", "host", "port", "dbname")) {
            Optional.ofNullable(parts.group(key)).ifPresent(value -> settings.put(key, decoded(value)));
        }
        for (String option : Splitter.on('&').omitEmptyStrings().split(Objects.toString(parts.group("query"), ""))) {
            List<String> pair = Splitter.on('=').limit(2).splitToList(option);
            checkArgument(
                    pair.size() == 2 && OPTIONS.contains(pair.get(0)),
                    "the store's URI has an unknown option; it takes NAME=VALUE for %s",
                    String.join(", ", OPTIONS));
            settings.put(pair.get(0), decoded(pair.get(1)));
        }
        return new Address(settings);
    }

    String schema() {
        return schema;
    }

    int connections() {
        return connections;
    }

    DataSource source() {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setServerNames(new String[] {host});
        source.setPortNumbers(new int[] {port});
        source.setDatabaseName(database);
        source.setUser(user);
        source.setPassword(settings.get("password"));
        source.setApplicationName("trialgate");
        source.setSocketTimeout(SOCKET_TIMEOUT_SECONDS);
        source.setTcpKeepAlive(true);
        // Behind a pooler, a named statement would be missing from the next session, or collide with another client's.
        source.setPrepareThreshold(0);
        // A detail can quote a row, and so a case.
        source.setLogServerErrorDetail(false);
        source.setSslMode(sslMode);
        source.setSslCert(settings.get("sslcert"));
        source.setSslKey(settings.get("sslkey"));
        if (trustsSystem) {
            source.setSslfactory(DefaultJavaSSLFactory.class.getName());
        } else {
            source.setSslRootCert(settings.get("sslrootcert"));
        }
        return source;
    }

    /** The store's location, without the user and the connection options. */
    @Override
    public String toString() {
        return "postgresql://" + host + ":" + port + "/" + database
                + (schema.equals(DEFAULT_SCHEMA) ? "" : "?schema=" + schema);
    }

    private int number(String key, int fallback, int most) {
        String written = settings.getOrDefault(key, Integer.toString(fallback));
        checkArgument(
                written.matches("[1-9]\\d{0,4}") && Integer.parseInt(written) <= most,
                "'%s' is a number from 1 to %s",
                key,
                most);
        return Integer.parseInt(written);
    }

    private static String decoded(String part) {
        checkArgument(!part.matches("(?s).*%(?!\\p{XDigit}{2}).*"), "in a URI, write % as %25");
        return URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
    }
}
