#include "vm/classfile/local_variables.h"

#include "vm/classfile/constant_pool.h"
#include "vm/support/containers.h"

enum { ENTRY_SIZE = 10 };

LocalVariable *local_variables(const MemberInfo *method, const char *attribute_name) {
    const ClassFile *file = method->file;
    LocalVariable *variables = NULL;
    AttributeWalk walk = attribute_walk(code_attribute(method).attributes);
    for (Bytes table; (table = attribute_next(file, &walk, attribute_name)).data;) {
        for (const uint8_t *entry = table.data + 2; entry < table.data + table.length; entry += ENTRY_SIZE) {
            LocalVariable variable = {
                .start = read_u2(entry),
                .end = (uint32_t)read_u2(entry) + read_u2(entry + 2),
                .name = pool_utf8(file, read_u2(entry + 4)),
                .descriptor = pool_utf8(file, read_u2(entry + 6)),
                .slot = read_u2(entry + 8),
            };
            arrput(variables, variable);
        }
    }
    return variables;
}
