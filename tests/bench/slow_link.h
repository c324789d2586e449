/* A throwaway sshd on the loopback interface, and a link to it that carries 1 Mbit/s. */
#ifndef TESTS_BENCH_SLOW_LINK_H
#define TESTS_BENCH_SLOW_LINK_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

typedef struct ssh_server {
    char folder[64]; /* of its keys and settings */
    pid_t process;
} ssh_server_t;

/* `relay` is a program that calls slow_link_relay when it is given --relay PORT. Afterwards,
 * `ssh -F FOLDER/client bench` logs in through the link. Stop it even if it fails to start. */
bool ssh_server_start(ssh_server_t *server, const char *relay);
void ssh_server_stop(ssh_server_t *server);

/* Joins standard input and output to the server's port, until either end closes. */
int slow_link_relay(int port);

#endif
