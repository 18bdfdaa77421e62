/* The VM's own records of the named modules in an archive: their packages, exports and reads. */
#pragma once

#include "classlib-glue/archive/object_graph.h"

/* Logs the reason if it fails. */
MUST_CHECK bool module_records_write(WrittenGraph *graph, Words *words);

/* Defines the modules. Fails with an exception pending. */
MUST_CHECK bool module_records_read(Thread *thread, const ReadGraph *graph, WordCursor *cursor);
