/* The options that HotSpotDiagnosticMXBean shows. */
#pragma once

#include "vm/support/basics.h"

size_t reported_flag_count(void);
