/* The classes, members and objects of one compile, numbered in the order in which its conditions bring them
 * up. Kept code knows them by these numbers alone.
 *
 * One walk both writes and checks: a later run enrols what it finds, and what it would write must be what the
 * wire has. So its things have the same fingerprints, and are the same as each other in just the same cases.
 */
#pragma once

#include "vm/query/kept/things.h"
#include "vm/query/query.h"
#include "vm/query/wire.h"

typedef uint16_t ThingNumber;

typedef enum RosterState {
    ROSTER_AGREES,
    ROSTER_DIFFERS,
    ROSTER_IS_STALE, /* The bytes of a class differ. */
    ROSTER_IS_LOST,  /* A thing has no name that lasts. */
} RosterState;

typedef struct Roster {
    Query *query;
    Wire *wire;
    RosterState state;
    Thing *things; /* An stb_ds array. */
    struct RosterEntry *numbers;
} Roster;

/* Writes or checks the thing. When checking, it also pins it in the query. */
void roster_pass(Roster *roster, Thing thing);

/* False if the thing has not been passed. */
bool roster_number_of(Roster *roster, Thing thing, ThingNumber *number);

void roster_free(Roster *roster);
