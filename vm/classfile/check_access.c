/* Which access flags may go together (JVMS 4.1, 4.5 and 4.6). Old files are forgiven what old compilers did.
 */
#include "vm/classfile/parser.h"

enum {
    VISIBILITY = JVM_ACC_PUBLIC | JVM_ACC_PRIVATE | JVM_ACC_PROTECTED,
    CLASS_FLAGS = JVM_ACC_PUBLIC | JVM_ACC_FINAL | JVM_ACC_SUPER | JVM_ACC_INTERFACE | JVM_ACC_ABSTRACT |
                  JVM_ACC_SYNTHETIC | JVM_ACC_ANNOTATION | JVM_ACC_ENUM,
};

static bool has_all(uint16_t access, uint16_t wanted) {
    return (access & wanted) == wanted;
}

static bool has_several_visibilities(uint16_t access) {
    return __builtin_popcount(access & VISIBILITY) > 1;
}

static uint16_t since(const ClassFile *file, unsigned version, uint16_t access) {
    return file->major_version >= version ? access : 0;
}

static bool is_legal_class_access(const ClassFile *file, uint16_t access) {
    if (has_all(access, JVM_ACC_ABSTRACT | JVM_ACC_FINAL))
        return false;
    if (access & JVM_ACC_INTERFACE)
        return (access & JVM_ACC_ABSTRACT) && !(access & since(file, JAVA_5, JVM_ACC_SUPER | JVM_ACC_ENUM));
    return !(access & since(file, JAVA_5, JVM_ACC_ANNOTATION));
}

bool check_class_access(Parser *parser, uint16_t *access, bool is_inner) {
    const ClassFile *file = parser->file;
    if (*access & since(file, JAVA_9, JVM_ACC_MODULE))
        return parse_fail_as(parser, PARSE_NOT_A_CLASS,
                             "%s is not a class because access_flag ACC_MODULE is set", parser->class_name);
    uint16_t inner_flags = is_inner ? VISIBILITY | JVM_ACC_STATIC : 0;
    *access &= CLASS_FLAGS | inner_flags;
    if ((*access & JVM_ACC_INTERFACE) && file->major_version < JAVA_6)
        *access |= JVM_ACC_ABSTRACT;
    return is_legal_class_access(file, *access) ||
           parse_fail_as(parser, PARSE_BAD_FORMAT, "Illegal class modifiers in class %s: 0x%X",
                         parser->class_name, *access);
}

static bool is_legal_field_access(const ClassFile *file, uint16_t access) {
    if (has_several_visibilities(access) || has_all(access, JVM_ACC_FINAL | JVM_ACC_VOLATILE))
        return false;
    if (!(file->access & JVM_ACC_INTERFACE))
        return true;
    return has_all(access, JVM_ACC_PUBLIC | JVM_ACC_STATIC | JVM_ACC_FINAL) &&
           !(access & (JVM_ACC_TRANSIENT | since(file, JAVA_5, JVM_ACC_ENUM)));
}

bool check_field_access(Parser *parser, uint16_t access) {
    return is_legal_field_access(parser->file, access) ||
           parse_fail_as(parser, PARSE_BAD_FORMAT, "Illegal field modifiers in class %s: 0x%X",
                         parser->class_name, access);
}

/* The flags that speak of a body, or forbid overriding. Java 17 took away the meaning of ACC_STRICT. */
static uint16_t flags_against_abstract(const ClassFile *file) {
    uint16_t strict = file->major_version < JAVA_17 ? JVM_ACC_STRICT : 0;
    return JVM_ACC_PRIVATE | JVM_ACC_STATIC | JVM_ACC_FINAL | JVM_ACC_NATIVE |
           since(file, JAVA_5, JVM_ACC_SYNCHRONIZED | strict);
}

static bool is_legal_method_access(const ClassFile *file, uint16_t access, const Symbol *name) {
    if ((access & JVM_ACC_ABSTRACT) && (access & flags_against_abstract(file)))
        return false;
    if (file->access & JVM_ACC_INTERFACE) {
        if (file->major_version < JAVA_8)
            return has_all(access, JVM_ACC_PUBLIC | JVM_ACC_ABSTRACT) &&
                   !(access & since(file, JAVA_5, JVM_ACC_PROTECTED));
        bool is_public_or_private =
            (access & VISIBILITY) == JVM_ACC_PUBLIC || (access & VISIBILITY) == JVM_ACC_PRIVATE;
        return is_public_or_private && !(access & (JVM_ACC_FINAL | JVM_ACC_SYNCHRONIZED | JVM_ACC_NATIVE));
    }
    uint16_t flags_against_constructor = JVM_ACC_STATIC | JVM_ACC_FINAL | JVM_ACC_SYNCHRONIZED |
                                         JVM_ACC_NATIVE | JVM_ACC_ABSTRACT |
                                         since(file, JAVA_5, JVM_ACC_BRIDGE);
    return !has_several_visibilities(access) &&
           !(name == SYMBOL("<init>") && (access & flags_against_constructor));
}

bool check_method_access(Parser *parser, uint16_t access, const Symbol *name) {
    return is_legal_method_access(parser->file, access, name) ||
           parse_fail_as(parser, PARSE_BAD_FORMAT, "Method %s in class %s has illegal modifiers: 0x%X",
                         name->text, parser->class_name, access);
}
