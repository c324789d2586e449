#include "level/mesh/subprocess.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/file.h"

static const rlim_t MAX_NEW_MEMORY = (rlim_t)3 << 30; /* bytes */

/* Both processes see this. */
typedef struct child_result {
    bool given;
    sc_error error;
    size_t size;
} child_result_t;

typedef struct child_job {
    subprocess_fn *work;
    const void *context;
    FILE *out;
    unsigned seconds;
} child_job_t;

/* Counted on top of what is mapped already, which under a sanitizer is terabytes. */
static void limit_memory(void) {
    char pages[32] = "";
    FILE *statm = fopen("/proc/self/statm", "re");
    if (statm && fgets(pages, sizeof pages, statm)) {
        const rlim_t max = strtoul(pages, NULL, 10) * (rlim_t)getpagesize() + MAX_NEW_MEMORY;
        setrlimit(RLIMIT_AS, &(struct rlimit){max, max});
    }
    if (statm) {
        fclose(statm);
    }
}

/* The parent's handlers would restore its terminal, or save its run. */
static void reset_signals_and_streams(unsigned seconds) {
    sigset_t none;
    sigemptyset(&none);
    for (int number = 1; number < NSIG; number++) {
        signal(number, SIG_DFL);
    }
    sigprocmask(SIG_SETMASK, &none, NULL);
    const int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
    for (int stream = STDIN_FILENO; nowhere >= 0 && stream <= STDERR_FILENO; stream++) {
        dup2(nowhere, stream);
    }
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    limit_memory();
    alarm(seconds);
}

static void run_job(parser_t *parser, void *context) {
    const child_job_t *job = context;
    job->work(parser, job->context, job->out);
    if (fflush(job->out) != 0 || ferror(job->out)) {
        parse_fail_memory(parser);
    }
}

_Noreturn static void child_main(child_job_t *job, child_result_t *shared) {
    sc_arena kept = {0};
    parser_t parser = {.kept = &kept};
    reset_signals_and_streams(job->seconds);
    parser_run(&parser, run_job, job, &shared->error);
    shared->size = (size_t)ftello(job->out);
    shared->given = true;
    _exit(EXIT_SUCCESS);
}

static sc_result cannot_start(sc_error *error) {
    return SC_FAIL(error, SC_IO_FAILED, "cannot run the mesh reader: %s; free some memory",
                   errno_text(errno));
}

static sc_result supervise(child_job_t *job, child_result_t *shared, subprocess_output_t *output,
                           sc_error *error) {
    const pid_t child = fork();
    if (child < 0) {
        return cannot_start(error);
    }
    if (child == 0) {
        child_main(job, shared);
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (!shared->given && WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
        return SC_FAIL(error, SC_IO_FAILED,
                       "the mesh reader was still at it after %u s; export the mesh again, as GLB",
                       job->seconds);
    }
    if (!shared->given) {
        return SC_FAIL(error, SC_IO_FAILED,
                       "the mesh reader crashed on it; export the mesh again, as GLB");
    }
    if (shared->error.code != SC_OK) {
        return SC_FAIL(error, shared->error.code, "%s", shared->error.message);
    }
    void *bytes =
        mmap(NULL, shared->size, PROT_READ | PROT_WRITE, MAP_PRIVATE, fileno(job->out), 0);
    if (bytes == MAP_FAILED) {
        return cannot_start(error);
    }
    *output = (subprocess_output_t){bytes, shared->size};
    return SC_OK;
}

sc_result subprocess_run(subprocess_fn *work, const void *context, unsigned seconds,
                         subprocess_output_t *output, sc_error *error) {
    *output = (subprocess_output_t){0};
    child_result_t *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
        return cannot_start(error);
    }
    const int memory = memfd_create("mesh", MFD_CLOEXEC);
    child_job_t job = {work, context, memory < 0 ? NULL : fdopen(memory, "w"), seconds};
    const sc_result result = job.out ? supervise(&job, shared, output, error) : cannot_start(error);
    if (job.out) {
        fclose(job.out);
    } else if (memory >= 0) {
        close(memory);
    }
    munmap(shared, sizeof *shared);
    return result;
}

void subprocess_output_release(subprocess_output_t *output) {
    if (output->bytes) {
        munmap(output->bytes, output->size);
    }
}
