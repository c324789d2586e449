/* Messages are JSON, each ended by a zero. Chromium reads them from descriptor 3 and answers on 4.
 */
#include "support/browser.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/testing.h"

enum {
    COMMAND_DESCRIPTOR = 3,
    ANSWER_DESCRIPTOR = 4,
    PAUSE_MICROSECONDS = 20000,
    MAX_PAUSES = 3000
};

static struct {
    pid_t process;
    FILE *commands, *answers;
    short_string_t session;
    int32_t sent;
    char *answer;
    size_t room;
} browser;

/* Sends a command whose parameters are `name`, if any, with a text as its value, and then `rest`.
 */
static const char *command(const char *method, const char *name, const char *text,
                           const char *rest) {
    FILE *out = browser.commands;
    fprintf(out, "{\"id\":%d,\"method\":\"%s\",", ++browser.sent, method);
    if (*browser.session.text) {
        fprintf(out, "\"sessionId\":\"%s\",", browser.session.text);
    }
    fputs("\"params\":{", out);
    if (name) {
        fprintf(out, "\"%s\":", name);
        text_put_json(out, text);
    }
    fprintf(out, "%s}}%c", rest, 0);
    fflush(out);

    const short_string_t start = short_string_of("{\"id\":%d,", browser.sent);
    do {
        assert_true(getdelim(&browser.answer, &browser.room, 0, browser.answers) > 0);
        if (strstr(browser.answer, "\"exceptionDetails\":") ||
            strstr(browser.answer, ",\"error\":")) {
            fail_msg("%s", browser.answer);
        }
    } while (strncmp(browser.answer, start.text, strlen(start.text)) != 0);
    return browser.answer;
}

static short_string_t string_in(const char *answer, const char *name) {
    const short_string_t key = short_string_of("\"%s\":\"", name);
    assert_contains(answer, key.text);
    const char *value = strstr(answer, key.text) + strlen(key.text);
    int length = 0;
    while (value[length] != '"') {
        length += value[length] == '\\' ? 2 : 1;
    }
    return short_string_of("%.*s", length, value);
}

static bool spawn(const char *folder, int commands, int answers) {
    short_string_t profile = short_string_of("--user-data-dir=%s", folder);
    char *const arguments[] = {"chromium",
                               "--headless",
                               "--remote-debugging-pipe",
                               profile.text,
                               "--window-size=1440,900",
                               "--disable-gpu",
                               "--disable-quic",
                               "--no-first-run",
                               "--disable-background-networking",
                               "--disable-component-update",
                               "--disable-sync",
                               geteuid() == 0 ? "--no-sandbox" : NULL, /* root cannot have it */
                               NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, commands, COMMAND_DESCRIPTOR);
    posix_spawn_file_actions_adddup2(&actions, answers, ANSWER_DESCRIPTOR);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    const int trouble =
        posix_spawnp(&browser.process, *arguments, &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return trouble == 0;
}

bool browser_start(const char *folder) {
    int commands[2];
    int answers[2];
    assert_int_equal(pipe2(commands, O_CLOEXEC), 0);
    assert_int_equal(pipe2(answers, O_CLOEXEC), 0);
    const bool started = spawn(folder, commands[0], answers[1]);
    close(commands[0]);
    close(answers[1]);
    browser.commands = fdopen(commands[1], "w");
    browser.answers = fdopen(answers[0], "r");
    if (!started) {
        browser.process = 0;
        return false;
    }
    const short_string_t tab =
        string_in(command("Target.createTarget", "url", "about:blank", ""), "targetId");
    browser.session = string_in(
        command("Target.attachToTarget", "targetId", tab.text, ",\"flatten\":true"), "sessionId");
    command("Runtime.enable", NULL, NULL, "");
    return true;
}

/* Chromium quits when its commands end. */
void browser_stop(void) {
    fclose(browser.commands);
    if (browser.process) {
        waitpid(browser.process, NULL, 0);
    }
    fclose(browser.answers);
    free(browser.answer);
}

short_string_t browser_ask(const char *expression) {
    const short_string_t script = short_string_of("String(%s)", expression);
    return string_in(command("Runtime.evaluate", "expression", script.text, ""), "value");
}

void browser_await(const char *expression) {
    for (int32_t i = 0; strcmp(browser_ask(expression).text, "true") != 0; i++) {
        if (i == MAX_PAUSES) {
            fail_msg("never true: %s", expression);
        }
        usleep(PAUSE_MICROSECONDS);
    }
}

void browser_open(const char *path) {
    command("Page.navigate", "url", "about:blank", "");
    command("Page.navigate", "url", short_string_of("file://%s", path).text, "");
    browser_await("location.protocol == 'file:' && document.readyState == 'complete'");
}

void browser_press(const char *key) {
    command("Input.dispatchKeyEvent", "key", key, ",\"type\":\"keyDown\"");
    command("Input.dispatchKeyEvent", "key", key, ",\"type\":\"keyUp\"");
}

void browser_click(const char *selector) {
    const short_string_t box =
        short_string_of("document.querySelector('%s').getBoundingClientRect()", selector);
    const short_string_t x =
        browser_ask(short_string_of("(%s.left + %s.right) / 2", box.text, box.text).text);
    const short_string_t y =
        browser_ask(short_string_of("(%s.top + %s.bottom) / 2", box.text, box.text).text);
    const short_string_t rest =
        short_string_of(",\"x\":%s,\"y\":%s,\"button\":\"left\",\"clickCount\":1", x.text, y.text);
    command("Input.dispatchMouseEvent", "type", "mousePressed", rest.text);
    command("Input.dispatchMouseEvent", "type", "mouseReleased", rest.text);
}

void browser_download(const char *selector, const char *folder) {
    command("Browser.setDownloadBehavior", "downloadPath", folder, ",\"behavior\":\"allow\"");
    browser_click(selector);
}
