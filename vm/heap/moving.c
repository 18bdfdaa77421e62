#include "vm/heap/moving.h"

#include "vm/heap/nursery.h"

bool destination_renew(Destination *destination, CellKind kind, size_t cell_size) {
    BlockHeader *header = nursery_take_for_survivors(kind, size_class_of(cell_size));
    *destination =
        header ? (Destination){header, header->start, header->start + block_cell_count(header) * cell_size}
               : (Destination){0};
    return header;
}

void destinations_close(Destinations *destinations) {
    for (CellKind kind = 0; kind < CELL_KIND_COUNT; kind++) {
        for (size_t granules = 1; granules <= MAX_INLINE_GRANULES; granules++) {
            Destination *destination = &destinations->by_size[kind][granules];
            if (destination->header)
                *block_state(destination->header->start) = BLOCK_YOUNG;
            *destination = (Destination){0};
        }
    }
}
