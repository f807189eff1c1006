package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.EvalReaderProvider;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Plugins;
import io.trialgate.support.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The schema of the eval file, as an editor applies it. */
final class EvalSchema {
    static final String SOURCE = "eval-cli/src/main/resources/io/trialgate/cli/" + SchemaCommand.FILE;

    private static final Schema SCHEMA =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(Bundled.text(SchemaCommand.FILE));

    private EvalSchema() {}

    static Value read(Path file) {
        EvalReaderProvider yaml =
                Plugins.installed().find(EvalReaderProvider.class, "yaml").orElseThrow();
        return Loading.defaults()
                .require(Spec.object(Map.of(), Location.NONE), yaml::create)
                .read(file, List.of())
                .value();
    }

    static List<String> violationsBeforeCall(Path eval) {
        return SCHEMA.validate(Json.write(read(eval)), InputFormat.JSON).stream()
                .map(Object::toString)
                .toList();
    }

    static void assertAccepts(Path eval) {
        assertThat(violationsBeforeCall(eval))
                .as("what %s objects to in %s", SOURCE, eval)
                .isEmpty();
    }
}
