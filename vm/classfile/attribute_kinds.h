/* The attributes that mean something to the VM (JVMS 4.7). Private to vm/classfile/. */
#pragma once

#include "vm/classfile/class_file.h"

/* The first major version of each Java release that changed the format. */
enum {
    JAVA_1 = 45,
    JAVA_1_4 = 48,
    JAVA_5 = 49,
    JAVA_6 = 50,
    JAVA_7 = 51,
    JAVA_8 = 52,
    JAVA_9 = 53,
    JAVA_11 = 55,
    JAVA_12 = 56,
    JAVA_16 = 60,
    JAVA_17 = 61,
};

typedef enum AttributePlace {
    IN_CLASS = 1 << 0,
    IN_FIELD = 1 << 1,
    IN_METHOD = 1 << 2,
    IN_CODE = 1 << 3,
    IN_COMPONENT = 1 << 4, /* Of a record. */
    IN_CLASS_OR_MEMBER = IN_CLASS | IN_FIELD | IN_METHOD,
    IN_DECLARATION = IN_CLASS_OR_MEMBER | IN_COMPONENT,
} AttributePlace;

/* The common ones come first. As in HotSpot, annotations count from Java 5, even the later kinds.
 *    name                                  since    places              may repeat */
#define ATTRIBUTE_KINDS(X)                                                       \
    X(Code,                                 JAVA_1,  IN_METHOD,          false) \
    X(LineNumberTable,                      JAVA_1,  IN_CODE,            true)  \
    X(LocalVariableTable,                   JAVA_1,  IN_CODE,            true)  \
    X(StackMapTable,                        JAVA_6,  IN_CODE,            false) \
    X(Signature,                            JAVA_5,  IN_DECLARATION,     false) \
    X(Exceptions,                           JAVA_1,  IN_METHOD,          false) \
    X(ConstantValue,                        JAVA_1,  IN_FIELD,           false) \
    X(RuntimeVisibleAnnotations,            JAVA_5,  IN_DECLARATION,     false) \
    X(LocalVariableTypeTable,               JAVA_5,  IN_CODE,            true)  \
    X(SourceFile,                           JAVA_1,  IN_CLASS,           false) \
    X(InnerClasses,                         JAVA_1,  IN_CLASS,           false) \
    X(NestHost,                             JAVA_11, IN_CLASS,           false) \
    X(NestMembers,                          JAVA_11, IN_CLASS,           false) \
    X(BootstrapMethods,                     JAVA_7,  IN_CLASS,           false) \
    X(EnclosingMethod,                      JAVA_5,  IN_CLASS,           false) \
    X(MethodParameters,                     JAVA_1,  IN_METHOD,          false) \
    X(Deprecated,                           JAVA_1,  IN_CLASS_OR_MEMBER, true)  \
    X(Synthetic,                            JAVA_1,  IN_CLASS_OR_MEMBER, true)  \
    X(Record,                               JAVA_16, IN_CLASS,           false) \
    X(PermittedSubclasses,                  JAVA_17, IN_CLASS,           false) \
    X(SourceDebugExtension,                 JAVA_1,  IN_CLASS,           false) \
    X(AnnotationDefault,                    JAVA_5,  IN_METHOD,          false) \
    X(RuntimeInvisibleAnnotations,          JAVA_5,  IN_DECLARATION,     false) \
    X(RuntimeVisibleParameterAnnotations,   JAVA_5,  IN_METHOD,          false) \
    X(RuntimeInvisibleParameterAnnotations, JAVA_5,  IN_METHOD,          false) \
    X(RuntimeVisibleTypeAnnotations,        JAVA_5,  IN_DECLARATION,     false) \
    X(RuntimeInvisibleTypeAnnotations,      JAVA_5,  IN_DECLARATION,     false)

typedef enum __attribute__((packed)) AttributeKind {
    ATTRIBUTE_UNKNOWN,
#define AS_ENUM(name, since, places, may_repeat) ATTRIBUTE_##name,
    ATTRIBUTE_KINDS(AS_ENUM)
#undef AS_ENUM
        ATTRIBUTE_KIND_COUNT,
} AttributeKind;

typedef struct AttributeRule {
    const char *name;
    uint8_t name_length, since, places;
    bool may_repeat;
} AttributeRule;

extern const AttributeRule attribute_rules[ATTRIBUTE_KIND_COUNT];

/* ATTRIBUTE_UNKNOWN's rule allows it nowhere. */
AttributeKind attribute_kind_of(Bytes name);
