/* -Xcheck:jni: a second function table, whose functions check their arguments and then call the plain ones.
 * Misuse that could corrupt the VM is fatal; the rest is a warning. Both are printed with the Java stack.
 * The checks run in the safe state, and dereference only what they have found to be valid. */
#pragma once

#include "vm/jni/functions.h"

const JniTable *jni_checked_table(void);

/* After a native method has returned, while its local references still exist. */
void check_native_return(Thread *thread, const Method *method, jvalue result);

/* The rest is for vm/jni/check/ alone. */

void check_add_call_functions(JniTable *table);
void check_add_data_functions(JniTable *table);

#define PLAIN (jni_function_table())

/* A call of a JNI function that is being checked. */
typedef struct Check {
    JNIEnv *env;
    const char *function;
} Check;

/* The states in which only some functions may be called. */
typedef enum Allowance {
    ORDINARY = 0,
    WITH_EXCEPTION = 1, /* One is pending, or may be. */
    SEES_EXCEPTION = 2, /* The same, and calling the function counts as looking for one. */
    WITHIN_CRITICAL = 4,
} Allowance;

Check check_begin(JNIEnv *env, const char *function, unsigned allowances);

/* Opens a checking function, which has the name of the one that it checks. */
#define BEGIN_CHECK(allowances) const Check check __attribute__((unused)) = check_begin(env, __func__, allowances)

_Noreturn void check_fail(Check check, const char *format, ...) PRINTF_LIKE(2, 3);
void check_warn(Check check, const char *format, ...) PRINTF_LIKE(2, 3);

/* What the VM has handed to native code, and not had back. */
typedef enum LoanKind {
    LOAN_NONE,
    LOAN_REFERENCE, /* Global or weak. */
    LOAN_METHOD_ID,
    LOAN_FIELD_ID,
    LOAN_ELEMENTS,
    LOAN_CHARS,
    LOAN_UTF_CHARS,
} LoanKind;

typedef struct Loan {
    LoanKind kind;
    const Object *source; /* The array or string that was copied. It is only compared. */
    void *plain_elements; /* The copy that the guarded one was made from. */
} Loan;

/* Returns `address`, and records nothing if that is NULL. */
void *loan_begin(const void *address, Loan loan);
Loan loan_find(const void *address);
void loan_end(const void *address);

/* Each returns what its argument stands for. Only the first allows null. */
const Object *check_reference(Check check, jobject reference);
const Object *check_object(Check check, jobject reference);
const Object *check_instance(Check check, jobject reference, const Class *class);
const Class *check_class(Check check, jclass reference);
const Method *check_method_id(Check check, jmethodID id, bool is_static);
const Field *check_field_id(Check check, jfieldID id, bool is_static);

/* That `class` has the members of `holder`, one of which an ID named. */
void check_holder(Check check, const Class *class, const Class *holder);
