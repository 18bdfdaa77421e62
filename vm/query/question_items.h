/* The arguments and the answer of one question, each with the way to put it on a wire. That follows from its
 * type, so a question with a new type does not compile until the type has a place in ITEM. */
#pragma once

#include "vm/query/query.h"
#include "vm/query/wire.h"

typedef enum ItemKind {
    ITEM_END,
    ITEM_QUERY,  /* Says nothing of what is asked. */
    ITEM_PLAIN,  /* Numbers and opaque names. A replay compares the names, and never looks behind them. */
    ITEM_RESULT, /* Points to plain bytes, which are part of the answer if that is true. */
    ITEM_TEXT,
    ITEM_CODE, /* As an argument. It is named by its method. */
    ITEM_CALL_TARGET,
    ITEM_CLASS_FACTS,
    ITEM_METHOD_FACTS,
    ITEM_FIELD_FACTS,
} ItemKind;

typedef struct Item {
    void *place;
    ItemKind kind;
    size_t size; /* Of plain bytes. */
} Item;

#define PLAIN_ITEM(Type) Type: (Item){NULL, ITEM_PLAIN, sizeof(Type)}
#define RESULT_ITEM(Type) Type *: (Item){NULL, ITEM_RESULT, sizeof(Type)}
#define OTHER_ITEM(Type, kind) Type: (Item){NULL, kind}

/* An enum counts as the integer type that holds it. */
#define ITEM(variable)                                                                                       \
    item_at(&variable, _Generic(variable,                                                                    \
        PLAIN_ITEM(bool), PLAIN_ITEM(uint8_t), PLAIN_ITEM(int32_t), PLAIN_ITEM(uint32_t),                    \
        PLAIN_ITEM(Class *), PLAIN_ITEM(Method *), PLAIN_ITEM(Field *),                                      \
        PLAIN_ITEM(const Class *), PLAIN_ITEM(const Method *), PLAIN_ITEM(const Field *),                    \
        PLAIN_ITEM(const uint64_t *), PLAIN_ITEM(const struct TypeCounters *),                               \
        PLAIN_ITEM(ObjectFacts), PLAIN_ITEM(HandleLayout),                                                   \
        PLAIN_ITEM(Heat), PLAIN_ITEM(BranchProfile), PLAIN_ITEM(TypeProfile),                                \
        RESULT_ITEM(Value), RESULT_ITEM(BoxFacts), RESULT_ITEM(CShape),                                      \
        OTHER_ITEM(Query *, ITEM_QUERY),                                                                     \
        OTHER_ITEM(char *, ITEM_TEXT), OTHER_ITEM(const char *, ITEM_TEXT),                                  \
        OTHER_ITEM(const RegisterCode *, ITEM_CODE), OTHER_ITEM(const CallTarget *, ITEM_CALL_TARGET),       \
        OTHER_ITEM(ClassFacts, ITEM_CLASS_FACTS), OTHER_ITEM(MethodFacts, ITEM_METHOD_FACTS),                \
        OTHER_ITEM(FieldFacts, ITEM_FIELD_FACTS)))

static inline Item item_at(void *place, Item item) {
    item.place = place;
    return item;
}

/* An ITEM and a comma for each of up to five variables. */
#define ITEMS(...) __VA_OPT__(UP_TO_5_ITEMS(__VA_ARGS__))
#define UP_TO_5_ITEMS(first, ...) ITEM(first), __VA_OPT__(UP_TO_4_ITEMS(__VA_ARGS__))
#define UP_TO_4_ITEMS(first, ...) ITEM(first), __VA_OPT__(UP_TO_3_ITEMS(__VA_ARGS__))
#define UP_TO_3_ITEMS(first, ...) ITEM(first), __VA_OPT__(UP_TO_2_ITEMS(__VA_ARGS__))
#define UP_TO_2_ITEMS(first, ...) ITEM(first), __VA_OPT__(ITEM(__VA_ARGS__),)

void wire_item(Wire *wire, Item item);
