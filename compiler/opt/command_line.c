#include "compiler/opt/command_line.h"

#include "vm/options/flag_option.h"
#include "vm/support/fatal.h"
#include "vm/support/prefix.h"

#include <err.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

static const char usage[] =
    "Usage: lungo-opt [OPTION]... FILE\n"
    "Runs Lungo's peak compiler on IR text, or on a compile that -XX:RecordCompiles saved.\n"
    "A FILE of - is standard input.\n"
    "\n"
    "  --passes=A,B   run these passes instead of the usual ones; with no names, run none\n"
    "  --print=WHAT   ir    our IR after the passes (the default)\n"
    "                 llvm  LLVM IR after LLVM's passes\n"
    "                 asm   assembly\n"
    "                 code  the bytecode and register code of a recorded method\n"
    "  --check        compare the LLVM IR with that of the recorded compile\n"
    "  -XX:...        the VM's flags for the compiler, such as -XX:PassPlugin=FILE,\n"
    "                 -XX:SkipPasses=A,B, -XX:LLVMCPU=NAME and -XX:CompilePages=DIR\n"
    "  --help         print this\n";

static Output output_named(const char *name) {
    static const char *const names[] = {
        [OUTPUT_IR] = "ir", [OUTPUT_LLVM] = "llvm", [OUTPUT_ASSEMBLY] = "asm", [OUTPUT_CODE] = "code"};
    for (Output output = 0; output < COUNT_OF(names); output++) {
        if (strcmp(name, names[output]) == 0)
            return output;
    }
    errx(EXIT_USAGE, "--print takes ir, llvm, asm or code, not '%s'", name);
}

static void apply_flag(const char *text) {
    if (!flag_option_apply(text, FLAG_FROM_COMMAND_LINE, false))
        exit(EXIT_USAGE);
}

/* To getopt, -XX:Name is the option X with the value X:Name. */
static void apply_x_option(const char *value) {
    if (!starts_with(value, "X:"))
        errx(EXIT_USAGE, "-X%s is for java; only -XX: options apply here", value);
    apply_flag(value + strlen("X:"));
}

CommandLine command_line_parse(int count, char **arguments) {
    enum { PASSES = 1, PRINT, CHECK, HELP };
    static const struct option options[] = {
        {"passes", required_argument, .val = PASSES},
        {"print", required_argument, .val = PRINT},
        {"check", no_argument, .val = CHECK},
        {"help", no_argument, .val = HELP},
        {0},
    };
    CommandLine command = {0};
    for (int option; (option = getopt_long(count, arguments, "X:", options, NULL)) != -1;) {
        switch (option) {
        case PASSES: apply_flag(format_text("Passes=%s", optarg)); break;
        case PRINT: command.output = output_named(optarg); break;
        case CHECK: command.output = OUTPUT_CHECK; break;
        case 'X': apply_x_option(optarg); break;
        case HELP: fputs(usage, stdout); exit(EXIT_SUCCESS);
        default: errx(EXIT_USAGE, "see lungo-opt --help");
        }
    }
    if (optind != count - 1)
        errx(EXIT_USAGE, "give one file of IR text or one recording; see lungo-opt --help");
    if (flags.record_compiles)
        errx(EXIT_USAGE, "-XX:RecordCompiles is for java");
    command.path = arguments[optind];
    return command;
}
