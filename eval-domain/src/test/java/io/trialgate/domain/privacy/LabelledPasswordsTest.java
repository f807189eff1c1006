package io.trialgate.domain.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** All passwords are made up. */
class LabelledPasswordsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "password=%s",
                "**Password:** %s",
                "**Password**: `%s`",
                "- __Password__: **%s**",
                "<b>Password:</b> <code>%s</code>",
                "<password>%s</password>",
                "### Password\n%s",
                "Password:\n\n```text\n%s\n```",
                "Password (temporary): %s",
                "Password - %s",
                "Your password is %s.",
                "Your new password is: “%s”",
                "The password for the admin account is %s, so",
                "The password for ann@example.com: %s",
                "Your password has been reset to %s",
                "I set your password to %s",
                "Log in with password %s today",
                "mysql --password %s",
                "{\"dbPassword\": \"%s\"}",
                "{'password': '%s'}",
                "\"{\\\"password\\\": \\\"%s\\\"}\"",
                "[\"Password:\\n%s\\nBye\"]",
                "export DB_PASSWORD=\"%s\"",
                "SMTP_PASS=%s",
                "Uid=a;Pwd=%s;",
                "'password' => '%s',",
                "PW: %s",
                "password2: %s",
                "| Password | %s |",
                "| **Password** | `%s` |",
                "| User | Password |\n| --- | --- |\n| ann | none |\n| bob | `%s` |",
                "user,password,role\nann,%s,admin",
                "| ユーザー | 初期パスワード |\n|---|---|\n| 山田 | %s |",
                "パスワードは%sです。",
                "仮パスワードは、「%s」です",
                "パスワード：%s",
                "【パスワード】%s",
                "パスワードを %s に変更しました",
                "パスワードは以下の通りです。\n%s",
                "**パスワード**: %s",
                "您的密码是%s，请保管",
                "密码已重置为：%s",
                "密碼為 %s",
                "비밀번호는 %s입니다",
                "Ihr Passwort lautet %s"
            })
    void theValueIsFoundAndNothingAroundIt(String form) {
        for (String password : List.of("Fern!2210", "otter42x", "$ilver#Birch9")) {
            assertThat(found(form.formatted(password))).containsExactly(password);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Your password is 482913", "password: p@ssword", "Password: Password123!",
                        "{\"password\": \"marmalade\"}", "DB_PASSWORD=marmalade",
                "The passphrase is BlueKettleOnFire", "暗証番号は4821です", "パスワード：Ｆｅｒｎ２２１０", "Passwort: Grüße2210",
                        "https://example.com/?password=otter42x"
            })
    void plainerValuesCountWhereTheTextIsSure(String text) {
        assertThat(found(text)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Your password is incorrect",
                "Your password is incorrect!",
                "Your password is **expired**.",
                "Is the password correct?",
                "The password is case-sensitive.",
                "Your password is \"incorrect\"",
                "Your password is 8-20 characters long",
                "Password: 12-character minimum",
                "The password is SHA-256 hashed",
                "The password is base64-encoded",
                "Password: ********",
                "Password: ab****12",
                "password: <your-password-1>",
                "password: ${DB_PASSWORD}",
                "PASSWORD=$DB_PASS2",
                "PASSWORD=your_password_here",
                "PASSWORD=\nRETRIES=100000",
                "password = os.environ[\"PW1\"]",
                "password = form.password1",
                "connect(password=password)",
                "{\"password\": \"string\"}",
                "{\"password\": null, \"id\": 1234567}",
                "?password=&user=ann1234",
                "Reset your password: https://example.com/reset/1",
                "We sent the password to ann1@example.com",
                "Avoid password123456 and password_2027x",
                "Password reset ticket INC-204817 is open",
                "Your password was changed on 2027-01-02",
                "Forgot your password? Call 5550143",
                "PASSWORD_RESET_TIMEOUT=259200",
                "PWD=/home/ann1",
                "| Password | Required |",
                "| Field | Password |\n|---|---|\n| a | hidden |\n\n| x | otter42x | y |",
                "パスワードは8文字以上です",
                "パスワードが間違っています",
                "パスワードは2027/01/02に変更されました",
                "密码是错误的！",
                "密码为8-16位"
            })
    void talkOfPasswordsIsNone(String text) {
        assertThat(found(text)).isEmpty();
    }

    @Test
    void longRepetitiveTextIsRead() {
        for (String piece : List.of(
                "password",
                "password=<",
                "password for a ",
                "|password",
                "password\n",
                "password *",
                "pw,\\",
                "パスワードは")) {
            assertThat(found(piece.repeat(50_000))).isEmpty();
        }
    }

    private static List<String> found(String text) {
        return Secrets.find(text, EnumSet.of(Secrets.Kind.PASSWORD)).stream()
                .map(match -> text.substring(match.start(), match.end()))
                .toList();
    }
}
