/* StrictMath's native methods, in release 17. The JDK's own functions are called, with none of JNI's steps:
 * they use neither their JNIEnv nor their class. */
#include "classlib-glue/native/native_library.h"
#include "classlib-glue/routines/routines.h"
#include "vm/support/fatal.h"

#include <dlfcn.h>

typedef double (*Function)(void *env, void *class, double first, double second);

static int64_t call_native(_Atomic Function *cache, const char *symbol, uint64_t first, uint64_t second) {
    Function function = *cache;
    if (UNLIKELY(!function) && !(function = *cache = (Function)dlsym(native_library_base(), symbol)))
        fatal("this JDK has no function %s", symbol);
    return double_value(function(NULL, NULL, (Value){.bits = first}.d, (Value){.bits = second}.d)).j;
}

#define DEFINE_NATIVE(name, descriptor, second, ...)                                                   \
    ROUTINE_IF_NATIVE(ROUTINE_COMPUTES, "java/lang/StrictMath", #name, descriptor, strict_##name,      \
                      __VA_ARGS__) {                                                                   \
        static _Atomic Function cache;                                                                 \
        return call_native(&cache, "Java_java_lang_StrictMath_" #name, first, second);                 \
    }

#define DEFINE_UNARY(name) DEFINE_NATIVE(name, "(D)D", 0, uint64_t first)
#define DEFINE_BINARY(name) DEFINE_NATIVE(name, "(DD)D", second, uint64_t first, uint64_t second)

DEFINE_UNARY(sin)
DEFINE_UNARY(cos)
DEFINE_UNARY(tan)
DEFINE_UNARY(asin)
DEFINE_UNARY(acos)
DEFINE_UNARY(atan)
DEFINE_UNARY(sinh)
DEFINE_UNARY(cosh)
DEFINE_UNARY(tanh)
DEFINE_UNARY(log)
DEFINE_UNARY(log10)
DEFINE_UNARY(log1p)
DEFINE_UNARY(expm1)
DEFINE_BINARY(atan2)
DEFINE_BINARY(IEEEremainder)
