#include "classlib-glue/foreign/c_signature.h"

#include "classlib-glue/library.h"
#include "vm/object/array.h"
#include "vm/object/exception.h"
#include "vm/support/fatal.h"

/* X86_64Architecture.StorageType */
enum { STORAGE_INTEGER = 0, STORAGE_VECTOR = 1, STORAGE_STACK = 3, STORAGE_PLACEHOLDER = 4 };

enum { NO_WORD = -1 };

static int8_t type_of(const Object *storage) {
    return FIELD_AT(int8_t, storage, library_fields.storage_type);
}

/* The library numbers registers as instructions do. */
static int word_of_integer_register(uint32_t number) {
    enum { AX = 0, CX = 1, DX = 2, SI = 6, DI = 7 };
    static const uint32_t in_order[C_INTEGER_REGISTERS] = {DI, SI, DX, CX, 8, 9};
    for (int i = 0; i < C_INTEGER_REGISTERS; i++) {
        if (in_order[i] == number)
            return FIRST_INTEGER_WORD + i;
    }
    return number == AX ? WORD_VECTOR_COUNT : NO_WORD;
}

static int word_of(const Object *storage) {
    uint32_t index = FIELD_AT(uint32_t, storage, library_fields.storage_index);
    uint32_t slot = index / sizeof(uint64_t);
    switch (type_of(storage)) {
    case STORAGE_INTEGER: return word_of_integer_register(index);
    case STORAGE_VECTOR: return index < C_VECTOR_REGISTERS ? FIRST_VECTOR_WORD + (int)index : NO_WORD;
    case STORAGE_STACK: return slot < C_MAX_ARGUMENTS ? FIRST_STACK_WORD + (int)slot : NO_WORD;
    case STORAGE_PLACEHOLDER: return index <= WORD_ERRNO_PLACE ? (int)index : NO_WORD;
    default: return NO_WORD;
    }
}

/* The library fills the places of each kind in order. */
static void count_word(CShape *shape, int word) {
    if (word >= FIRST_STACK_WORD)
        shape->stack_count = (uint8_t)(word - FIRST_STACK_WORD + 1);
    else if (word >= FIRST_VECTOR_WORD)
        shape->vector_count++;
    else if (word >= FIRST_INTEGER_WORD)
        shape->integer_count++;
    shape->captures_errno |= word == WORD_ERRNO_PLACE;
}

static bool read_arguments(CShape *shape, const Array *storages) {
    shape->argument_count = (uint16_t)storages->length;
    int word = NO_WORD;
    for (int32_t i = 0; i < storages->length; i++) {
        const Object *storage = element_load(storages, i); /* Null for an offset. */
        if (storage)
            count_word(shape, word = word_of(storage));
        if (word == NO_WORD)
            return false;
        shape->words[i] = (uint16_t)word;
    }
    if (shape->stack_count > 0)
        shape->integer_count = C_INTEGER_REGISTERS;
    return true;
}

static bool read_result(CResult *result, const Array *storages) {
    result->count = (uint8_t)storages->length;
    for (uint8_t i = 0; i < result->count; i++) {
        int8_t type = type_of(element_load(storages, i));
        if (i >= COUNT_OF(result->is_vector) || (type != STORAGE_INTEGER && type != STORAGE_VECTOR))
            return false;
        result->is_vector[i] = type == STORAGE_VECTOR;
    }
    return true;
}

/* Only bits are moved, so a float may pass for a double, and no result for an integer. */
static ffi_type *word_type(bool is_vector) {
    return is_vector ? &ffi_type_double : &ffi_type_uint64;
}

static ffi_type *result_type(CSignature *signature) {
    CResult result = signature->shape.result;
    signature->halves[0] = word_type(result.is_vector[0]);
    signature->halves[1] = word_type(result.is_vector[1]);
    signature->pair = (ffi_type){.type = FFI_TYPE_STRUCT, .elements = signature->halves};
    return result.count == 2 ? &signature->pair : signature->halves[0];
}

CSignature *c_signature_new(Thread *thread, const Array *arguments, const Array *results) {
    CShape shape = {0};
    if (!read_arguments(&shape, arguments) || !read_result(&shape.result, results)) {
        throw_new(thread, EXC_UNSUPPORTED_OPERATION, "The call does not follow the System V convention");
        return NULL;
    }
    unsigned count = shape.integer_count + shape.vector_count + shape.stack_count;
    CSignature *signature = checked_calloc(1, sizeof *signature + count * sizeof(ffi_type *));
    signature->shape = shape;
    for (unsigned i = 0; i < count; i++) {
        unsigned word = word_of_parameter(&shape, i);
        signature->parameters[i] = word_type(word >= FIRST_VECTOR_WORD && word < FIRST_STACK_WORD);
    }
    if (ffi_prep_cif(&signature->cif, FFI_DEFAULT_ABI, count, result_type(signature), signature->parameters))
        fatal("libffi cannot make a call with %u words", count);
    return signature;
}
