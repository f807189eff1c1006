package com.acme;

import com.sun.net.httpserver.HttpHandler;
import io.trialgate.domain.Case;
import io.trialgate.domain.Response;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Model;
import io.trialgate.ports.ModelProvider;
import io.trialgate.testkit.contract.Backend;
import io.trialgate.testkit.contract.GraderContract;
import io.trialgate.testkit.contract.ModelContract;
import io.trialgate.testkit.contract.ProviderContract;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

class ContractsTest {
    private static final Spec MAX_WORDS = Spec.type("max_words").with("limit", 3);

    @TestFactory
    Stream<DynamicNode> graderProvider() {
        return ProviderContract.of(new MaxWordsProvider(), MAX_WORDS);
    }

    @TestFactory
    Stream<DynamicNode> grader() {
        return GraderContract.of(
                new MaxWordsProvider(),
                MAX_WORDS,
                Case.builder().input("Be brief.").build(),
                Response.of("I will."),
                Response.of("I will do my very best."));
    }

    @TestFactory
    Stream<DynamicNode> modelProvider() {
        Spec options = acme("http://127.0.0.1:8790/complete").with("headers_env", Map.of("X-Api-Key", "ACME_KEY"));
        return ProviderContract.of(new AcmeModelProvider(), options, Map.of("ACME_KEY", "made-up-secret"));
    }

    @TestFactory
    Stream<DynamicNode> model() {
        return ModelContract.of(ContractsTest::modelOn);
    }

    private static Model modelOn(Backend backend) {
        HttpHandler behaviour = switch (backend.state()) {
            case ECHOING, UNREACHABLE -> StandIn.echoing(200);
            case HANGING -> exchange -> {};
            case THROTTLING -> StandIn.echoing(429);
            case UNAVAILABLE -> StandIn.echoing(503);
            case REFUSING_KEY -> StandIn.echoing(401);
            case FAILING -> StandIn.echoing(413);
        };
        StandIn service = new StandIn(0, exchange -> {
            backend.received();
            behaviour.handle(exchange);
        });
        Spec options = acme(service.url());
        if (backend.state() == Backend.State.UNREACHABLE) {
            service.close();
        } else {
            backend.closeAfterwards(service);
        }
        return Loading.defaults()
                .require(options, read -> read.provider(ModelProvider.class, "model").create(read));
    }

    private static Spec acme(String url) {
        return Spec.type("acme").with("url", url);
    }
}
