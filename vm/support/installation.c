#include "vm/support/installation.h"

#include "vm/support/fatal.h"
#include "vm/support/native_symbols.h"

#include <elf.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A library's notes follow its headers, in its first page. A `release` file is shorter than that. */
enum { OPENING_SIZE = 4096, NOTE_ALIGNMENT = 4 };

typedef struct Opening {
    _Alignas(Elf64_Ehdr) uint8_t bytes[OPENING_SIZE];
} Opening;

static bool add_build_id_note(Digester *digester, const Opening *library, size_t at, size_t end) {
    while (at + sizeof(Elf64_Nhdr) <= end) {
        Elf64_Nhdr note;
        memcpy(&note, library->bytes + at, sizeof note);
        size_t contents = at + sizeof note + align_up(note.n_namesz, NOTE_ALIGNMENT);
        at = contents + align_up(note.n_descsz, NOTE_ALIGNMENT);
        if (note.n_type == NT_GNU_BUILD_ID && at <= end) {
            digester_add(digester, library->bytes + contents, note.n_descsz);
            return true;
        }
    }
    return false;
}

static bool add_build_id(Digester *digester, const Opening *library) {
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)library->bytes;
    const Elf64_Phdr *segments = (const Elf64_Phdr *)(header + 1);
    if (header->e_phoff != sizeof *header ||
        sizeof *header + header->e_phnum * sizeof *segments > OPENING_SIZE)
        return false;
    for (const Elf64_Phdr *segment = segments; segment < segments + header->e_phnum; segment++) {
        if (segment->p_type == PT_NOTE && segment->p_offset < OPENING_SIZE &&
            segment->p_filesz <= OPENING_SIZE - segment->p_offset &&
            add_build_id_note(digester, library, segment->p_offset, segment->p_offset + segment->p_filesz))
            return true;
    }
    return false;
}

/* Releases the path. Returns the number of bytes read, or -1. */
static ssize_t read_opening(char *path, Opening *opening) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    free(path);
    if (file < 0)
        return -1;
    ssize_t size = read(file, opening->bytes, sizeof opening->bytes);
    close(file);
    return size;
}

static NativeLibrary vm_library(void) {
    return native_library_at((const void *)vm_library);
}

static bool add_jdk(Digester *digester, const char *java_home) {
    char *path = format_text("%s/lib/modules", java_home);
    struct stat modules;
    bool has_modules = stat(path, &modules) == 0;
    free(path);
    Opening release;
    ssize_t release_size = read_opening(format_text("%s/release", java_home), &release);
    if (!has_modules || release_size < 0)
        return false;
    DIGESTER_ADD_VALUE(digester, modules.st_size);
    DIGESTER_ADD_VALUE(digester, modules.st_mtime); /* The layers of an image keep whole seconds. */
    digester_add(digester, release.bytes, (size_t)release_size);
    return true;
}

bool digester_add_installation(Digester *digester, const char *java_home) {
    return add_build_id(digester, (const Opening *)vm_library().start) && add_jdk(digester, java_home);
}

bool digester_add_sibling_library(Digester *digester, const char *name) {
    const char *own = vm_library().path;
    Opening library;
    char *path = format_text("%.*s%s", (int)(basename(own) - own), own, name);
    return read_opening(path, &library) == OPENING_SIZE && add_build_id(digester, &library);
}
