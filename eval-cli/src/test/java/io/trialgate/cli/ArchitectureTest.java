package io.trialgate.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.trialgate.domain.message.Attachment;
import io.trialgate.ports.EmbeddingModel;
import io.trialgate.ports.Grader;
import io.trialgate.ports.Model;
import io.trialgate.ports.Provider;
import io.trialgate.store.GateSegment;
import io.trialgate.store.RunFolder;
import io.trialgate.store.StoredRun;
import io.trialgate.support.grading.ConfiguredGrader;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.trialgate");

    /** Each module's package, and the others that it may use. */
    private static final Map<String, String> MODULES = Map.ofEntries(
            Map.entry("domain.", "domain."),
            Map.entry("ports", "domain."),
            Map.entry("support.", "domain. ports"),
            Map.entry("specs", "domain."),
            Map.entry("", "domain. ports specs runtime grader.deterministic grader.judge testkit"),
            Map.entry("receipt.", "receipt."),
            Map.entry("store", "domain. ports support."),
            Map.entry("runtime.", "domain. ports specs support. store receipt."),
            Map.entry("grader.deterministic.", "domain. ports specs support."),
            Map.entry("grader.cel.", "domain. ports specs support."),
            Map.entry("grader.judge.", "domain. ports specs support."),
            Map.entry("adapters.file.", "domain. ports support."),
            Map.entry("adapters.gemini.", "domain. ports support."),
            Map.entry("adapters.openai.", "domain. ports support."),
            Map.entry("adapters.anthropic.", "domain. ports support."),
            Map.entry("adapters.temporal.", "domain. ports support."),
            Map.entry("adapters.agent.", "domain. ports support."),
            Map.entry("pages.", "domain. ports support."),
            Map.entry("adapters.report.", "domain. ports support. pages."),
            Map.entry("adapters.postgres.", "domain. ports support."),
            Map.entry("testkit.", "domain. ports specs support. runtime"),
            Map.entry("springai.", "domain. ports support. runtime"),
            Map.entry("langchain4j.", "domain. ports support. runtime"),
            Map.entry("web.", "domain. ports specs support. pages. runtime"),
            Map.entry("cli.", "domain. ports specs support. runtime web receipt"));

    @Test
    void modulesUseOnlyWhatTheTableAllows() {
        assertThat(PRODUCT).allMatch(resideInAnyPackage(packages(String.join(" ", MODULES.keySet()))));
        MODULES.forEach((module, allowed) -> noClasses()
                .that()
                .resideInAnyPackage(packages(module))
                .should()
                .dependOnClassesThat(resideInAnyPackage("io.trialgate..")
                        .and(resideOutsideOfPackages(packages(module + " " + allowed))))
                .check(PRODUCT));
    }

    /** The runtime's packages, from the top down. A package may use only those in later rows. */
    private static final List<String> RUNTIME_LEVELS = List.of(
            "compare query",
            "run workers check calibrate review traces release edit",
            "diff",
            "scan",
            "pipeline",
            "trial",
            "records",
            "load",
            "call");

    @Test
    void theRuntimesPackagesUseOnlyThoseBelowThem() {
        for (JavaClass type : PRODUCT) {
            for (Dependency dependency : type.getDirectDependenciesFromSelf()) {
                String from = internalPackage(type);
                String to = internalPackage(dependency.getTargetClass());
                if (!from.isEmpty() && !to.isEmpty() && !from.equals(to)) {
                    assertThat(level(to)).as(dependency.getDescription()).isGreaterThan(level(from));
                }
            }
        }
    }

    private static final DescribedPredicate<JavaClass> RUNTIME_INTERNALS =
            resideInAnyPackage("io.trialgate.runtime.internal..");
    private static final DescribedPredicate<JavaClass> API = resideInAnyPackage("io.trialgate.runtime");

    /** The API's records and exceptions, with the types nested in them. Its other classes are facades and options. */
    private static final DescribedPredicate<JavaClass> API_RESULTS =
            API.and(JavaClass.Predicates.belongTo(DescribedPredicate.describe(
                    "records and exceptions",
                    type -> type.isTopLevelClass()
                            && type.getModifiers().contains(JavaModifier.PUBLIC)
                            && (type.isRecord() || type.isAssignableTo(Throwable.class)))));

    @Test
    void theRuntimesInternalsUseNothingOfTheApiButItsResults() {
        noClasses()
                .that(RUNTIME_INTERNALS)
                .should()
                .dependOnClassesThat(API.and(DescribedPredicate.not(API_RESULTS)))
                .check(PRODUCT);
    }

    private static final DescribedPredicate<JavaClass> DOMAIN_INTERNALS =
            resideInAnyPackage("io.trialgate.domain.internal..");

    @Test
    void adaptersAndClientsUseNoInternalsOfTheDomain() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("domain. store runtime."))
                .should()
                .dependOnClassesThat(DOMAIN_INTERNALS)
                .check(PRODUCT);
    }

    @Test
    void thePublicSignaturesNameNoInternals() {
        assertThat(PRODUCT.stream()
                        .filter(DescribedPredicate.not(resideInAnyPackage("..internal..", "io.trialgate.store")))
                        .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
                        .flatMap(type -> type.getMembers().stream())
                        .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                        .filter(member -> member.getAllInvolvedRawTypes().stream()
                                .anyMatch(DOMAIN_INTERNALS.or(RUNTIME_INTERNALS)))
                        .map(member -> member.getOwner().getSimpleName()))
                // These take the runtime's totals, and stay beside the rules and figures whose fields they read.
                .containsOnly("Gate", "QuickGate", "Correction");
    }

    @Test
    void onlyTrialGraderCallsAGrader() {
        assertThat(callersOf(Grader.class, "grade", "compare")).containsOnly("ConfiguredGrader", "GraderCall");
        assertThat(callersOf(ConfiguredGrader.class, "grade", "compare")).containsExactly("TrialGrader");
    }

    @Test
    void onlyModelCallsCallsAModel() {
        assertThat(callersOf(Model.class, "complete")).containsOnly("ModelCalls", "FakeChatModel");
        assertThat(callersOf(EmbeddingModel.class, "embed")).containsExactly("EmbeddingRequests");
    }

    @Test
    void onlyTrialWriterStoresTrialsAndOnlyRunFinisherSealsThem() {
        assertThat(callersOf(RunFolder.class, "put")).containsExactly("TrialWriter");
        assertThat(callersOf(RunFolder.class, "putFirst")).containsExactly("InitialRowSink");
        assertThat(callersOf(StoredRun.class, "finish", "seal")).containsOnly("RunFinisher", "GateSegment");
        assertThat(callersOf(GateSegment.class, "store")).containsExactly("RunFinisher");
    }

    /** The other classes that call or refer to these methods. The testkit is left out, as its contracts call adapters directly. */
    private static Set<String> callersOf(Class<?> owner, String... methods) {
        return PRODUCT.stream()
                .filter(type ->
                        !type.getPackageName().startsWith("io.trialgate.testkit") && !type.isAssignableTo(owner))
                .filter(type -> type.getCodeUnitAccessesFromSelf().stream()
                        .anyMatch(access -> access.getTargetOwner().isAssignableTo(owner)
                                && List.of(methods).contains(access.getName())))
                .map(type -> type.isAnonymousClass() ? type.getEnclosingClass().orElseThrow() : type)
                .map(JavaClass::getSimpleName)
                .collect(Collectors.toSet());
    }

    private static String internalPackage(JavaClass type) {
        String prefix = "io.trialgate.runtime.internal.";
        return type.getPackageName().startsWith(prefix) ? type.getPackageName().substring(prefix.length()) : "";
    }

    private static int level(String name) {
        return IntStream.range(0, RUNTIME_LEVELS.size())
                .filter(row -> List.of(RUNTIME_LEVELS.get(row).split(" ")).contains(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("give the package " + name + " a level"));
    }

    @Test
    void theDomainIsPure() {
        noClasses()
                .that()
                .resideInAPackage("io.trialgate.domain..")
                // An attachment opens nothing itself, and only passes on the streams that it is given.
                .and()
                .doNotBelongToAnyOf(Attachment.class)
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "(java\\.(io\\.(?!Serializable)|net|sql|nio\\.(file|channels)|util\\.(concurrent|logging)|time\\.Clock|lang\\.(Thread|Runtime$|Process))|org\\.slf4j|tools\\.jackson|com\\.google\\.common\\.(io|util)).*")
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(LocalDate.class, "now")
                .orShould()
                .callMethod(Instant.class, "now")
                .check(PRODUCT);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("io.trialgate.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(RUNTIME_INTERNALS, API_RESULTS)
                .ignoreDependency(
                        resideInAnyPackage("io.trialgate.receipt.internal"),
                        JavaClass.Predicates.simpleName("ReceiptException"))
                .check(PRODUCT);
    }

    @Test
    void onlyTheCommandBindsLogbackOrExits() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.trialgate.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("ch.qos..")
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .check(PRODUCT);
    }

    @Test
    void guavaAndJacksonStayOutOfPublicSignatures() {
        assertThat(PRODUCT.stream()
                        .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
                        .flatMap(type -> type.getMembers().stream())
                        .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                        .flatMap(member -> member.getAllInvolvedRawTypes().stream()))
                .isNotEmpty()
                .noneMatch(resideInAnyPackage("com.google..", "tools.jackson.."));
    }

    @Test
    void everyPublicProviderIsListedForServiceLoader() {
        List<JavaClass> providers = PRODUCT.stream()
                .filter(type -> type.isAssignableTo(Provider.class)
                        && !type.getPackageName().contains(".internal"))
                .toList();
        List<String> listed = new ArrayList<>();
        providers.stream()
                .filter(JavaClass::isInterface)
                .forEach(port -> ServiceLoader.load(port.reflect())
                        .forEach(found -> listed.add(found.getClass().getName())));
        assertThat(providers.stream()
                        .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC)
                                && !type.isInterface()
                                && !type.getModifiers().contains(JavaModifier.ABSTRACT))
                        .map(JavaClass::getName))
                .containsExactlyInAnyOrderElementsOf(listed);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(PRODUCT).allMatch(type -> type.getPackage().isAnnotatedWith(NullMarked.class));
    }

    /** A name that ends in a dot includes the packages below it. The empty name is the starter's. */
    private static String[] packages(String names) {
        return Stream.of(names.split(" ", -1))
                .map(name -> name.isEmpty() ? "io.trialgate" : "io.trialgate." + name + (name.endsWith(".") ? "." : ""))
                .toArray(String[]::new);
    }

    @Test
    void theApisResultsArePlainValues() {
        noClasses()
                .that(API_RESULTS)
                .should()
                .dependOnClassesThat(RUNTIME_INTERNALS.or(API.and(DescribedPredicate.not(API_RESULTS))
                        .and(DescribedPredicate.describe("are no arrays", type -> !type.isArray()))))
                .check(PRODUCT);
    }
}
