package io.trialgate.adapters.file.workbook;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.trialgate.domain.value.Location;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** The ZIP file that a workbook is: XML parts, and links between them. */
final class Archive implements AutoCloseable {
    /** The limit for a part that is neither a sheet nor the shared strings. */
    static final int SMALL_PART_MB = 16;

    private static final String ZIP = "PK";
    private static final String COMPOUND_FILE = "\u00d0\u00cf\u0011\u00e0";

    private final ZipFile zip;

    /**
     * A link from one part to another.
     *
     * @param type the last word of its URI, such as {@code worksheet}
     */
    record Link(String type, String part) {}

    private Archive(ZipFile zip) {
        this.zip = zip;
    }

    static Archive open(Path file) {
        Location location = new Location(file.toString(), 0);
        try (InputStream in = Files.newInputStream(file)) {
            String start = new String(in.readNBytes(COMPOUND_FILE.length()), ISO_8859_1);
            if (!start.startsWith(ZIP)) {
                throw new InvalidInputException(location, notAWorkbook(file, start));
            }
            return new Archive(new ZipFile(file.toFile(), ISO_8859_1));
        } catch (ZipException e) {
            throw new InvalidInputException(location, "this workbook is damaged or cut short; copy or save it again");
        } catch (IOException e) {
            throw new InvalidInputException(location, "cannot read it: " + TextFiles.cause(e));
        }
    }

    private static String notAWorkbook(Path file, String start) {
        if (String.valueOf(file.getFileName()).startsWith("~$")) {
            return "this is the lock file that Excel keeps beside an open workbook; name the workbook itself";
        } else if (start.equals(COMPOUND_FILE)) {
            return "this workbook is encrypted, or is an old .xls file; save a copy as .xlsx with no password or"
                    + " sensitivity label";
        }
        return start.isEmpty()
                ? "this file is empty"
                : "this is not a workbook, despite its name; if it holds CSV, rename it to end in .csv";
    }

    XmlPart part(String name, int mostMegabytes) {
        ZipEntry entry = zip.getEntry(name);
        checkArgument(entry != null, "%s is missing", name);
        checkArgument(
                entry.getSize() <= (long) mostMegabytes << 20,
                "%s unpacks to more than the limit of %s MB",
                name,
                mostMegabytes);
        return new XmlPart(zip, entry);
    }

    /** The links from a part to others in the archive, by id; those of the empty name lead to the main part. */
    Map<String, Link> links(String part) {
        String folder = part.substring(0, part.lastIndexOf('/') + 1);
        String name = folder + "_rels/" + part.substring(folder.length()) + ".rels";
        Map<String, Link> links = new HashMap<>();
        if (zip.getEntry(name) == null) {
            return links;
        }
        for (XmlPart xml = part(name, SMALL_PART_MB); xml.next(); ) {
            if (xml.is("Relationship") && !xml.attribute("TargetMode").equals("External")) {
                String type = xml.attribute("Type");
                URI target = URI.create("/" + folder)
                        .resolve(xml.attribute("Target").replace('\\', '/').replace(" ", "%20"));
                String path = String.valueOf(target.getPath()).replaceFirst("^/", "");
                links.put(xml.attribute("Id"), new Link(type.substring(type.lastIndexOf('/') + 1), path));
            }
        }
        return links;
    }

    @Override
    public void close() {
        try {
            zip.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
