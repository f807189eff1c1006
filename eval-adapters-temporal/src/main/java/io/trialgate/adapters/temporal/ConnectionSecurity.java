package io.trialgate.adapters.temporal;

import io.grpc.netty.shaded.io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContext;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContextBuilder;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import io.trialgate.ports.EnvironmentVariables;
import io.trialgate.ports.InvalidInputException;
import java.io.File;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** TLS and the API key, from the variables that Temporal's own tools read. */
final class ConnectionSecurity {
    static final String API_KEY = "TEMPORAL_API_KEY";
    private static final String TLS = "TEMPORAL_TLS";
    private static final String AUTHORITY = "TEMPORAL_TLS_SERVER_CA_CERT_PATH";
    private static final String CERTIFICATE = "TEMPORAL_TLS_CLIENT_CERT_PATH";
    private static final String PRIVATE_KEY = "TEMPORAL_TLS_CLIENT_KEY_PATH";
    private static final String SERVER_NAME = "TEMPORAL_TLS_SERVER_NAME";

    private ConnectionSecurity() {}

    static WorkflowServiceStubsOptions.Builder connection(Address address, EnvironmentVariables variables) {
        WorkflowServiceStubsOptions.Builder options = WorkflowServiceStubsOptions.newBuilder();
        boolean tls = usesTls(variables);
        options.setTarget(address.server()).setEnableHttps(tls);
        if (tls) {
            options.setSslContext(context(variables));
            variables
                    .plain(SERVER_NAME)
                    .ifPresent(name -> options.setChannelInitializer(channel -> channel.overrideAuthority(name)));
        }
        variables.secret(API_KEY).map(String::strip).ifPresent(key -> {
            if (!tls && !address.isLoopback()) {
                throw new InvalidInputException(
                        API_KEY + " would go to " + address.server() + " in the clear; unset " + TLS);
            } else if (!key.matches("\\p{Graph}+")) {
                throw new InvalidInputException(
                        API_KEY + " holds a space, a line break or a character that is not ASCII");
            }
            options.addApiKey(() -> key);
        });
        return options;
    }

    private static boolean usesTls(EnvironmentVariables variables) {
        return variables
                .plain(TLS)
                .map(word -> switch (word.toLowerCase(Locale.ROOT)) {
                    case "true", "1" -> true;
                    case "false", "0" -> false;
                    default -> throw new InvalidInputException(TLS + " must be true or false");
                })
                .orElseGet(() -> Stream.of(API_KEY, AUTHORITY, CERTIFICATE, PRIVATE_KEY, SERVER_NAME)
                        .anyMatch(name -> variables.plain(name).isPresent()));
    }

    private static SslContext context(EnvironmentVariables variables) {
        Optional<File> certificate = variables.plain(CERTIFICATE).map(File::new);
        Optional<File> key = variables.plain(PRIVATE_KEY).map(File::new);
        if (certificate.isPresent() != key.isPresent()) {
            throw new InvalidInputException("set both " + CERTIFICATE + " and " + PRIVATE_KEY + ", or neither");
        }
        try {
            SslContextBuilder context = GrpcSslContexts.forClient();
            variables.plain(AUTHORITY).map(File::new).ifPresent(context::trustManager);
            certificate.ifPresent(file -> context.keyManager(file, key.orElseThrow()));
            return context.build();
        } catch (IllegalArgumentException | SSLException e) {
            throw new InvalidInputException("cannot set up TLS for Temporal: " + e.getMessage()
                    + "; the TEMPORAL_TLS_*_PATH variables name PEM files, with a key in PKCS #8");
        }
    }
}
