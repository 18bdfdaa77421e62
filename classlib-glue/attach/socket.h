/* The files by which a tool and this process meet. Only its own user and root may use them. */
#pragma once

#include "vm/support/basics.h"

/* Whether a tool has made the file that asks for the socket. */
bool attach_socket_is_requested(void);

/* A socket that listens, or -1 with errno set. */
int attach_socket_open(void);
bool attach_socket_exists(void);
void attach_socket_remove(void);

bool attach_peer_is_trusted(int connection);
