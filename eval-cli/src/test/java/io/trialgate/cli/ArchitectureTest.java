package io.trialgate.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.trialgate.ports.Provider;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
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
            Map.entry("store", "domain. ports support."),
            Map.entry("runtime.", "domain. ports support. store"),
            Map.entry("grader.deterministic.", "domain. ports support."),
            Map.entry("grader.cel.", "domain. ports support."),
            Map.entry("grader.judge.", "domain. ports support."),
            Map.entry("adapters.file.", "domain. ports support."),
            Map.entry("adapters.openai.", "domain. ports support."),
            Map.entry("adapters.temporal.", "domain. ports support."),
            Map.entry("adapters.agent.", "domain. ports support."),
            Map.entry("adapters.report.", "domain. ports support."),
            Map.entry("adapters.postgres.", "domain. ports support."),
            Map.entry("testkit.", "domain. ports support. runtime"),
            Map.entry("cli.", "domain. ports support. runtime"));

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

    @Test
    void theDomainIsPure() {
        noClasses()
                .that()
                .resideInAPackage("io.trialgate.domain..")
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
        slices().matching("io.trialgate.(**)").should().beFreeOfCycles().check(PRODUCT);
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

    /** A name that ends in a dot includes the packages below it. */
    private static String[] packages(String names) {
        return Stream.of(names.split(" ", -1))
                .map(name -> "io.trialgate." + name + (name.endsWith(".") ? "." : ""))
                .toArray(String[]::new);
    }
}
