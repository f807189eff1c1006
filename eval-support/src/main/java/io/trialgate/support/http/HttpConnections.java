package io.trialgate.support.http;

import java.nio.channels.SocketChannel;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.DefaultHttpClientConnectionOperator;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager;
import org.apache.hc.client5.http.impl.routing.SystemDefaultRoutePlanner;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.hc.core5.http.EndpointDetails;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.pool.PoolConcurrencyPolicy;
import org.apache.hc.core5.pool.PoolReusePolicy;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;

/**
 * The process's one pool of connections, shared because adapters are never closed. It is not the JDK's client, which
 * reuses connections that an HTTP/1.0 server is closing, and so loses requests.
 */
final class HttpConnections {
    static final CloseableHttpClient CLIENT = HttpClients.custom()
            .setConnectionManager(pool())
            .setRoutePlanner(new SystemDefaultRoutePlanner(null))
            .setDefaultRequestConfig(
                    RequestConfig.custom().setAuthenticationEnabled(false).build())
            .setUserAgent("trialgate")
            .evictIdleConnections(TimeValue.ofSeconds(30))
            .disableAutomaticRetries()
            .disableRedirectHandling()
            .disableCookieManagement()
            .disableContentCompression()
            .disableConnectionState()
            .disableAuthCaching()
            .build();

    /** The connections that have carried a stream. llama.cpp closes one as the stream ends, having said that it would not. */
    static final Set<EndpointDetails> STREAMED =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    private HttpConnections() {}

    private static PoolingHttpClientConnectionManager pool() {
        PoolingHttpClientConnectionManager pool = new PoolingHttpClientConnectionManager(
                new DefaultHttpClientConnectionOperator(
                        // Unlike a plain socket, a channel's is closed by an interrupt.
                        unusedProxy -> SocketChannel.open().socket(),
                        null,
                        null,
                        scheme -> scheme.equals("https") ? Tls.STRATEGY : null),
                PoolConcurrencyPolicy.STRICT,
                PoolReusePolicy.LIFO,
                TimeValue.NEG_ONE_MILLISECOND,
                ManagedHttpClientConnectionFactory.builder()
                        .http1Config(Http1Config.custom()
                                .setMaxLineLength(32 << 10)
                                .setMaxHeaderCount(200)
                                .build())
                        .build());
        // The runtime bounds the number of requests and the time that each takes.
        pool.setMaxTotal(Integer.MAX_VALUE);
        pool.setDefaultMaxPerRoute(Integer.MAX_VALUE);
        pool.setDefaultSocketConfig(SocketConfig.custom()
                .setSoTimeout(Timeout.DISABLED)
                .setSoKeepAlive(true)
                .build());
        pool.setDefaultConnectionConfig(ConnectionConfig.custom()
                .setConnectTimeout(Timeout.ofSeconds(10))
                .setValidateAfterInactivity(TimeValue.ofMilliseconds(100))
                .build());
        return pool;
    }

    /** Holds the TLS setup in its own class, so that plain HTTP does not wait for the trust store to load. */
    private static final class Tls {
        static final TlsSocketStrategy STRATEGY = DefaultClientTlsStrategy.createSystemDefault();
    }
}
