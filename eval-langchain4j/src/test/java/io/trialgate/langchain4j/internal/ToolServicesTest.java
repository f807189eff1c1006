package io.trialgate.langchain4j.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.service.tool.ToolService;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ToolServicesTest {
    /** It has the fields of LangChain4j 1.19's, since this module is compiled against an older one. */
    static final class Compensating extends ToolService {
        final Map<String, String> compensatingExecutors;
        final boolean compensateOnToolErrors;

        Compensating(Map<String, String> actions, boolean enabled) {
            compensatingExecutors = actions;
            compensateOnToolErrors = enabled;
        }
    }

    @Test
    void aServiceCompensatesIfItHasActionsAndTheyAreEnabled() {
        Map<String, String> actions = Map.of("book", "cancel");

        assertThat(ToolServices.compensates(new Compensating(actions, true))).isTrue();
        assertThat(ToolServices.compensates(new Compensating(actions, false))).isFalse();
        assertThat(ToolServices.compensates(new Compensating(Map.of(), true))).isFalse();
        assertThat(ToolServices.compensates(new ToolService())).isFalse();
    }

    @Test
    void actionsThatCannotBeFoundMayExist() {
        boolean hasTheField = Stream.of(ToolService.class.getDeclaredFields())
                .anyMatch(field -> field.getName().equals("compensatingExecutors"));

        assertThat(ToolServices.compensates(new ToolService(), true)).isEqualTo(!hasTheField);
    }
}
