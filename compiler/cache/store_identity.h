/* Which file of the cache folder is this run's. */
#pragma once

#include "vm/support/digest.h"

typedef struct StoreIdentity {
    Digest environment; /* All that code depends on, apart from classes: build, JDK, processor and flags. */
    Digest file;        /* That, and the program. Programs may share a file, as each record is checked. */
    char *program;      /* The main class or jar, for the listing. Released with free(). */
} StoreIdentity;

/* False if the installation cannot be told from others. */
MUST_CHECK bool store_identify(StoreIdentity *identity);
