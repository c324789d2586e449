/* A file is replaced whole or not at all. */
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "level/level_write.h"
#include "platform/file.h"
#include "support/loading.h"
#include "support/testing.h"

static void assert_holds(const char *path, const char *text) {
    char *bytes = NULL;
    size_t size = 0;
    glob_t found;
    assert_int_equal(file_read(path, &bytes, &size, NULL), SC_OK);
    assert_string_equal(bytes, text);
    assert_int_equal(glob(".sconce-*", 0, NULL, &found), GLOB_NOMATCH);
    free(bytes);
}

static void a_full_disk_keeps_the_old_file(void **state) {
    (void)state;
    write_text("run.yaml", "old");
    level_t *level = level_of_file("dungeon", NULL);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    const sc_result result = level_save_recording("run.yaml", 0, level, &level->scenario, NULL);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(result, SC_IO_FAILED);
    assert_holds("run.yaml", "old");
    level_destroy(level);
}

static void a_file_that_appears_meanwhile_is_kept(void **state) {
    (void)state;
    file_writer_t writer;
    assert_int_equal(file_begin("new.yaml", FILE_KEEP_EXISTING, &writer, NULL), SC_OK);
    fputs("ours", writer.stream);
    write_text("new.yaml", "theirs");
    assert_int_equal(file_commit(&writer, NULL), SC_BAD_ARGUMENT);
    assert_holds("new.yaml", "theirs");
}

static void a_link_stays_a_link_and_a_file_keeps_its_mode(void **state) {
    (void)state;
    struct stat status;
    write_text("real", "old");
    assert_int_equal(chmod("real", 0640) | symlink("real", "link"), 0);
    write_text("link", "new");
    assert_holds("real", "new");
    assert_int_equal(stat("real", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_disk_keeps_the_old_file),
        cmocka_unit_test(a_file_that_appears_meanwhile_is_kept),
        cmocka_unit_test(a_link_stays_a_link_and_a_file_keeps_its_mode),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
