/* Loads and stores whose type is known only at run time. Each is one access, so it never tears. */
#include "vm/object/object.h"

#define LOAD(Type, address) __atomic_load_n((const Type *)(address), __ATOMIC_RELAXED)
#define STORE(Type, address, value) __atomic_store_n((Type *)(address), (Type)(value), __ATOMIC_RELAXED)

Value value_load(const void *address, JavaType type) {
    switch (type) {
    case TYPE_BOOLEAN: return int_value(LOAD(uint8_t, address));
    case TYPE_BYTE: return int_value(LOAD(int8_t, address));
    case TYPE_CHAR: return int_value(LOAD(uint16_t, address));
    case TYPE_SHORT: return int_value(LOAD(int16_t, address));
    case TYPE_LONG:
    case TYPE_DOUBLE: return long_value(LOAD(int64_t, address));
    default: return int_value(LOAD(int32_t, address));
    }
}

void value_store(void *address, JavaType type, Value value) {
    switch (type) {
    case TYPE_BOOLEAN: STORE(uint8_t, address, value.i & 1); break;
    case TYPE_BYTE: STORE(uint8_t, address, value.i); break;
    case TYPE_CHAR:
    case TYPE_SHORT: STORE(uint16_t, address, value.i); break;
    case TYPE_LONG:
    case TYPE_DOUBLE: STORE(int64_t, address, value.j); break;
    case TYPE_REFERENCE: ref_store(address, value_object(value)); break;
    default: STORE(int32_t, address, value.i); break;
    }
}
