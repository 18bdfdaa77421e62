/* A parsed class file (JVMS 4). The parser checks the format once; after that nothing can fail.
 * It points into the file's bytes and decodes little ahead of use, since most of a class never runs.
 * The parser knows nothing of threads, loaders or the heap. */
#pragma once

#include "vm/support/symbol.h"

#include <classfile_constants.h>

/* A piece of the file. `data` is NULL for something absent. */
typedef struct Bytes {
    const uint8_t *data;
    uint32_t length;
} Bytes;

static inline uint16_t read_u2(const uint8_t *at) {
    return (uint16_t)(at[0] << 8 | at[1]);
}

static inline uint32_t read_u4(const uint8_t *at) {
    return (uint32_t)read_u2(at) << 16 | read_u2(at + 2);
}

/* The annotations by which the class library speaks to the VM. Read from privileged classes only. */
enum {
    MARK_CALLER_SENSITIVE = 1 << 0,
    MARK_HIDDEN = 1 << 1,
    MARK_FORCE_INLINE = 1 << 2,
    MARK_DONT_INLINE = 1 << 3,
    MARK_LAMBDA_FORM = 1 << 4,
    MARK_STABLE = 1 << 5,
    MARK_CONTENDED = 1 << 6,
    MARK_RESERVED_STACK = 1 << 7,
    MARK_SCOPED = 1 << 8,
    MARK_CHANGES_THREAD = 1 << 9,
    /* No annotation gives these. The compiler sees them, and the two for inlining, after a
       -XX:CompileCommand. */
    MARK_EXCLUDED = 1 << 14,
    MARK_BLACKHOLE = 1 << 15,
};

/* A field or method. */
typedef struct MemberInfo {
    const struct ClassFile *file;
    const Symbol *name;
    const Symbol *descriptor;
    const uint8_t *attributes; /* At the attribute count. */
    uint16_t access;           /* JVM_ACC_* */
    uint16_t marks;            /* MARK_* */
    uint32_t code_template;    /* Its offset from `file`, or 0; see vm/interp/code_template.h. */
} MemberInfo;

/* See vm/link/fingerprint.h. */
typedef struct LazyDigest {
    uint8_t bytes[16];
    _Atomic bool is_known;
} LazyDigest;

typedef struct ClassFile {
    Bytes bytes;
    uint16_t major_version, minor_version;
    uint16_t access;
    uint16_t this_index;
    const Symbol *name;
    const Symbol *super_name; /* NULL for java/lang/Object. */
    uint16_t pool_count, interface_count, field_count, method_count;
    const Symbol **interface_names;
    MemberInfo *fields;
    MemberInfo *methods;
    const uint8_t *attributes; /* At the attribute count. */
    struct ConstantPool *pool;
    Bytes pool_bytes;
    uint16_t marks;                /* MARK_* on the class itself. */
    bool inner_classes_form_cycle; /* Then the InnerClasses attribute counts as absent. */
    bool is_archived;              /* See archived_files.h. It is never freed. */
    _Atomic bool is_claimed;

    /* The rest is the linker's. A class that is redefined has several files, and each resolves its own pool.
     */
    bool is_transformed; /* An agent made it. */
    LazyDigest bytes_digest, fingerprint;
    struct Class *class;
    void *_Atomic *resolved; /* By pool index. */
    Bytes untransformed;     /* What a retransformation starts from, if that is not `bytes`. */
} ClassFile;

typedef struct ParseOptions {
    const char *expected_name; /* For messages; may be NULL. */
    bool borrow_bytes;         /* The bytes outlive the ClassFile, so it need not copy them. */
    bool trusted;              /* From the JDK's own image: the costly checks of names are skipped. */
    bool privileged;           /* Its MARK_* annotations count. */
    bool is_permanent;         /* The class will never be unloaded, so its symbols need no counting. */
    bool preview_enabled;
} ParseOptions;

typedef enum ParseErrorKind { PARSE_BAD_FORMAT, PARSE_BAD_VERSION, PARSE_NOT_A_CLASS } ParseErrorKind;

typedef struct ParseError {
    ParseErrorKind kind;
    char message[512];
} ParseError;

/* Returns NULL and fills in `error` if the bytes are not a well-formed class. */
MUST_CHECK ClassFile *class_file_parse(Bytes bytes, const ParseOptions *options, ParseError *error);
void class_file_free(ClassFile *file);
size_t class_file_memory_size(const ClassFile *file);

/* Gives a hidden class its name, in `name` and at `this_index`. Called before the file is shared. */
void class_file_rename(ClassFile *file, const Symbol *name);

/* The body of the first attribute of that name in a table of attributes. One that the file's version
 * predates counts as absent. The parser has checked those that JVMS 4.7 defines for the table's place (but
 * ConstantValue only on a static field), apart from the bodies of annotations and StackMapTable. */
Bytes attribute_find(const ClassFile *file, const uint8_t *attributes, const char *name);

static inline Bytes member_attribute(const MemberInfo *member, const char *name) {
    return attribute_find(member->file, member->attributes, name);
}

/* For the attributes that may repeat: each call of attribute_next gives the next of that name, or absence. */
typedef struct AttributeWalk {
    const uint8_t *at;
    unsigned left;
} AttributeWalk;

static inline AttributeWalk attribute_walk(const uint8_t *attributes) {
    return (AttributeWalk){attributes + 2, read_u2(attributes)};
}

Bytes attribute_next(const ClassFile *file, AttributeWalk *walk, const char *name);

/* For the entries of a Record attribute. */
const uint8_t *record_component_after(const uint8_t *entry);

typedef struct CodeAttribute {
    uint16_t max_stack, max_locals;
    Bytes bytecode; /* Absent for a native or abstract method. */
    uint16_t handler_count;
    const uint8_t *handlers;   /* Eight bytes each, as in the file. */
    const uint8_t *attributes; /* At the attribute count. */
} CodeAttribute;

CodeAttribute code_attribute(const MemberInfo *method);

/* Each call of line_walk_next gives one more entry of a method's LineNumberTables, in their order. */
typedef struct LineWalk {
    uint16_t start, line;
    const ClassFile *file;
    AttributeWalk tables;
    Bytes rest;
} LineWalk;

LineWalk line_walk(const MemberInfo *method);
bool line_walk_next(LineWalk *walk);

/* -1 if the method has no line numbers. */
int line_number_at(const MemberInfo *method, int bytecode_index);
