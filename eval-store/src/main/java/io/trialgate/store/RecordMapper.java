package io.trialgate.store;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.ValueModule;
import java.lang.reflect.AnnotatedType;
import java.time.Instant;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedParameter;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;

/**
 * Binds Java records to JSON objects with snake_case keys. A component may be left out only if it is {@code @Nullable},
 * or if its {@code @JsonInclude} leaves out an empty value. Unknown keys are ignored.
 *
 * <p>Jackson's start-up can double the time of a short command, so run records, results and chain entries have
 * hand-written codecs instead.
 */
final class RecordMapper {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .annotationIntrospector(new RequiredComponents())
            .changeDefaultPropertyInclusion(usual -> usual.withValueInclusion(JsonInclude.Include.NON_NULL))
            .enable(
                    MapperFeature.INFER_RECORD_GETTERS_FROM_COMPONENTS_ONLY,
                    MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE, EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES, DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .withCoercionConfig(
                    String.class,
                    text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
            .addModule(new ValueModule().addDeserializer(Instant.class, new InstantReader()))
            .build();

    private RecordMapper() {}

    static Value toValue(Record record) {
        return MAPPER.convertValue(record, Value.class);
    }

    /** Adds the record's fields to an object. */
    static Value.Builder write(Value.Builder into, Record record) {
        toValue(record).fields().forEach(into::put);
        return into;
    }

    /** Throws an {@link IllegalArgumentException} that names the field if one is missing or of the wrong type. */
    static <T extends Record> T read(Value json, Class<T> type) {
        checkArgument(json.isObject(), "expected an object");
        try {
            return MAPPER.convertValue(json, type);
        } catch (JacksonException e) {
            String path = e.getPath().stream()
                    .map(step -> Objects.toString(step.getPropertyName(), String.valueOf(step.getIndex())))
                    .collect(Collectors.joining("/"));
            throw new IllegalArgumentException(
                    path.isEmpty() ? "its fields are not valid" : "'" + path + "' is missing or not valid", e);
        }
    }

    private static final class RequiredComponents extends JacksonAnnotationIntrospector {
        private static final long serialVersionUID = 1;

        @Override
        public JsonSetter.Value findSetterInfo(MapperConfig<?> config, Annotated member) {
            if (!(member instanceof AnnotatedParameter parameter)) {
                return JsonSetter.Value.empty();
            }
            AnnotatedType type = parameter
                    .getDeclaringClass()
                    .getRecordComponents()[parameter.getIndex()]
                    .getAnnotatedType();
            Nulls ifAbsent = member.hasAnnotation(JsonInclude.class) ? Nulls.AS_EMPTY : Nulls.FAIL;
            return JsonSetter.Value.forValueNulls(
                    type.isAnnotationPresent(Nullable.class) ? Nulls.SET : ifAbsent, Nulls.FAIL);
        }
    }

    /** Jackson's own reader would take a number for a time. */
    private static final class InstantReader extends ValueDeserializer<Instant> {
        @Override
        public Instant deserialize(JsonParser in, DeserializationContext context) {
            return Instant.parse(in.getString());
        }
    }
}
