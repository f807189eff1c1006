package io.trialgate.adapters.file.workbook;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CellFormatTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            General                        | 0.10000000000000001 | 0.1                 | CERTAIN
            General                        | 0.30000000000000004 | 0.3                 | CERTAIN
            General                        | 42.0                | 42                  | CERTAIN
            General                        | 1.23456789012E+11   | 123456789012        | CERTAIN
            General                        | 1E-7                | 0.0000001           | CERTAIN
            General                        | 4111111111111110    | 4.11111111111111E+15 | UNUSABLE
            General" days"                 | 5                   | 5 days              | CERTAIN
            @                              | -7                  | -7                  | CERTAIN
            0.00E+00                       | 123456789012        | 123456789012        | CERTAIN
            0.00E+00                       | 6.02E+23            | 6.02E+23            | CERTAIN
            0.00E+00                       | 1.2345E+18          | 1.2345E+18          | UNUSABLE
            000                            | 7                   | 007                 | CERTAIN
            "✓";;"✗"                       | 0                   | ✗                   | CERTAIN
            "Yes";;                        | 0                   | 0                   | CERTAIN
            000\\-0000                     | 551234              | 055-1234            | CERTAIN
            0%                             | 0.15                | 15%                 | CERTAIN
            0%                             | 0.155               | 15.5%               | DOUBTFUL
            0"%"                           | 15                  | 15%                 | CERTAIN
            0.00                           | 42.5                | 42.50               | CERTAIN
            0.00                           | 0.126               | 0.126               | DOUBTFUL
            0.00;[Red]0.00                 | -3                  | -3.00               | CERTAIN
            _("$"* #,##0.00_);(#,##0.00)   | -1234.5             | -$1,234.50          | CERTAIN
            0.00\\ [$€-407]                | 12                  | 12.00 €             | CERTAIN
            0" up";0" down";"level"        | -5                  | 5 down              | CERTAIN
            0" up";0" down";"level"        | 0                   | level               | CERTAIN
            0" kg";-0" kg"                 | -5                  | -5 kg               | CERTAIN
            "Yes";"Yes";"No"               | 1                   | Yes                 | CERTAIN
            0;-0;"-"                       | 0                   | 0                   | CERTAIN
            h:mm                           | 1.5                 | 36:00               | DOUBTFUL
            0,                             | 12000               | 12000               | DOUBTFUL
            0 ?/?                          | 0.5                 | 0.5                 | DOUBTFUL
            [<10]"low";"high"              | 3                   | 3                   | DOUBTFUL
            [<10]"low";"high"              | -3                  | -3                  | DOUBTFUL
            BOOLEAN                        | 1                   | 1                   | DOUBTFUL
            m/d/yy                         | 46471               | 2027-03-25          | CERTAIN
            [$-F800]dddd, mmmm dd, yyyy    | 46471               | 2027-03-25          | CERTAIN
            dd.mm.yyyy                     | 46471.5             | 2027-03-25 12:00    | DOUBTFUL
            yyyy-mm-dd hh:mm:ss            | 46471.604166666664  | 2027-03-25 14:30:00 | CERTAIN
            h:mm AM/PM                     | 0.60416666666666663 | 14:30               | CERTAIN
            [h]:mm                         | 1.25                | 30:00               | CERTAIN
            mm:ss.0                        | 0.000711805555555   | 00:01:01.500        | CERTAIN
            d-mmm                          | 46389               | 2027-01-02          | UNUSABLE
            yyyy-mm-dd                     | 42                  | 42                  | UNUSABLE
            """)
    void aNumberIsReadByItsFormat(String code, BigDecimal number, String text, Cell.Reading reading) {
        assertThat(CellFormat.of(code, false).read(number))
                .extracting(Cell::text, Cell::reading)
                .containsExactly(text, reading);
    }

    @Test
    void daysMayCountFrom1904() {
        assertThat(CellFormat.of("m/d/yy", true).read(new BigDecimal(45009))).isEqualTo(Cell.of("2027-03-25"));
    }
}
