#include "vm/options/one_option.h"
#include "vm/support/embedder.h"

#include <stdarg.h>

bool option_refuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(vm_stderr(), format, arguments);
    va_end(arguments);
    fputc('\n', vm_stderr());
    return false;
}
