/* The link reads no faster than its rate, so what it cannot carry queues in the server's socket,
 * as it does behind a real bottleneck. */
#include "bench/slow_link.h"

#include <arpa/inet.h>
#include <ftw.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    BITS_A_SECOND = 1000000,
    PACKET_BYTES = 1448,
    HEADER_BYTES = 52, /* of IP and TCP, which the link carries too */
    PATH_BYTES = 128
};

static struct sockaddr_in loopback(int port) {
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)port),
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

static void carry(int from, int to) {
    char packet[PACKET_BYTES];
    for (ssize_t size = 0; (size = read(from, packet, sizeof packet)) > 0;) {
        usleep((useconds_t)((size + HEADER_BYTES) * 8 * 1000000 / BITS_A_SECOND));
        if (write(to, packet, (size_t)size) != size) {
            return;
        }
    }
}

int slow_link_relay(int port) {
    const int link = socket(AF_INET, SOCK_STREAM, 0);
    const struct sockaddr_in address = loopback(port);
    setsockopt(link, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (connect(link, (const struct sockaddr *)&address, sizeof address) != 0) {
        perror("ssh: the link");
        return 1;
    }
    if (fork() == 0) {
        carry(STDIN_FILENO, link);
    } else {
        carry(link, STDOUT_FILENO);
    }
    shutdown(link, SHUT_RDWR);
    return 0;
}

static int free_port(void) {
    const int probe = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in address = loopback(0);
    const bool found =
        bind(probe, (const struct sockaddr *)&address, sizeof address) == 0 &&
        getsockname(probe, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0;
    close(probe);
    return found ? ntohs(address.sin_port) : 0;
}

static pid_t spawn(char *const arguments[]) {
    const pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        execvp(arguments[0], arguments);
        perror(arguments[0]);
        _exit(127);
    }
    return child;
}

static char *path_in(const ssh_server_t *server, const char *name, char path[PATH_BYTES]) {
    snprintf(path, PATH_BYTES, "%s/%s", server->folder, name);
    return path;
}

static bool make_key(const ssh_server_t *server, const char *name) {
    char path[PATH_BYTES];
    int status = 1;
    const pid_t child = spawn((char *[]){"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f",
                                         path_in(server, name, path), NULL});
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

/* The client trusts this server's key and no other. */
static bool write_known_host(const ssh_server_t *server) {
    char path[PATH_BYTES];
    char key[256] = "";
    FILE *in = fopen(path_in(server, "host.pub", path), "r");
    const bool read = in && fgets(key, sizeof key, in);
    if (in) {
        fclose(in);
    }
    FILE *out = read ? fopen(path_in(server, "known", path), "w") : NULL;
    if (out) {
        fprintf(out, "bench %s", key);
    }
    return out && fclose(out) == 0;
}

static bool write_settings(const ssh_server_t *server, const char *relay, int port) {
    const char *folder = server->folder;
    char path[PATH_BYTES];
    FILE *out = fopen(path_in(server, "server", path), "w");
    if (!out) {
        return false;
    }
    /* StrictModes would refuse any key under /tmp, although this folder is private. */
    fprintf(out,
            "ListenAddress 127.0.0.1:%d\nHostKey %s/host\nAuthorizedKeysFile %s/user.pub\n"
            "PidFile %s/ready\nAuthenticationMethods publickey\nDisableForwarding yes\n"
            "StrictModes no\nLogLevel ERROR\n",
            port, folder, folder, folder);
    if (fclose(out) != 0 || !(out = fopen(path_in(server, "client", path), "w"))) {
        return false;
    }
    fprintf(out,
            "ProxyCommand \"%s\" --relay %d\nIdentityFile %s/user\nIdentitiesOnly yes\n"
            "IdentityAgent none\nHostKeyAlias bench\nUserKnownHostsFile %s/known\n"
            "StrictHostKeyChecking yes\nBatchMode yes\nCompression no\nRequestTTY force\n",
            relay, port, folder, folder);
    return fclose(out) == 0;
}

bool ssh_server_start(ssh_server_t *server, const char *relay) {
    *server = (ssh_server_t){.folder = "/tmp/sconce-ssh-XXXXXX"};
    const int port = free_port();
    if (port == 0 || !mkdtemp(server->folder) || !make_key(server, "host") ||
        !make_key(server, "user") || !write_known_host(server) ||
        !write_settings(server, relay, port)) {
        return false;
    }
    if (geteuid() == 0) {
        mkdir("/run/sshd", 0755); /* as its service does at boot; only root's sshd needs it */
    }
    char path[PATH_BYTES];
    server->process = spawn(
        (char *[]){"/usr/sbin/sshd", "-D", "-e", "-f", path_in(server, "server", path), NULL});
    while (server->process > 0 && access(path_in(server, "ready", path), F_OK) != 0) {
        poll(NULL, 0, 10);
        server->process = waitpid(server->process, NULL, WNOHANG) == 0 ? server->process : 0;
    }
    return server->process > 0;
}

static int remove_entry(const char *path, const struct stat *file, int kind, struct FTW *where) {
    (void)file;
    (void)kind;
    (void)where;
    return remove(path);
}

void ssh_server_stop(ssh_server_t *server) {
    if (server->process > 0) {
        kill(server->process, SIGTERM);
        waitpid(server->process, NULL, 0);
    }
    nftw(server->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}
