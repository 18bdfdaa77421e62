/* Every -XX flag, one row each. The values are set while the VM is created. Afterwards only beans and
 * tools change any; see classlib-glue/management/live_flags.c. */
#pragma once

#include "vm/support/basics.h"

#include <stdio.h>

typedef bool FlagBool;
typedef int64_t FlagInt;
typedef uint64_t FlagSize; /* Takes a k, m, g or t suffix. */
typedef double FlagReal;
typedef const char *FlagText;
typedef FlagText FlagList; /* Each option adds a line. */

/*    type  name                    member                  default    help */
#define VM_FLAGS(X)                                                                                          \
    X(Size, MaxHeapSize,            max_heap_size,          0,         "Heap limit (-Xmx); 0 picks one")     \
    X(Size, InitialHeapSize,        initial_heap_size,      0,         "Heap to start with (-Xms)")          \
    X(Int,  CollectEvery,           collect_every,          0,         "Stress: collect every n-th refill")  \
    X(Bool, VerifyHeap,             verify_heap,            false,     "Check each minor collection")        \
    X(Bool, PrintGC,                print_gc,               false,     "List collections (-verbose:gc)")     \
    X(Bool, PrintGCDetails,         print_gc_details,       false,     "As -Xlog:gc*")                       \
    X(Int,  MaxGCPauseMillis,       pause_goal,             50,        "Pause to stay below")                \
    X(Int,  ParallelGCThreads,      parallel_gc_threads,    0,         "Markers; 0 is one per processor")    \
    X(Int,  IdleCollectionDelay,    idle_collection_delay,  10000,     "Idle ms before memory is returned")  \
    X(Bool, TimeHeapLock,           time_heap_lock,         false,     "Log the time under libgc's lock")    \
    X(Bool, ExplicitGCInvokesConcurrent, explicit_gc_is_concurrent, false, "System.gc() does not wait")      \
    X(Bool, DisableExplicitGC,      disable_explicit_gc,    false,     "Ignore System.gc()")                 \
                                                                                                             \
    X(Bool, TraceClassLoading,      trace_class_loading,    false,     "List classes (-verbose:class)")      \
    X(Size, MetaspaceSize,          metadata_growth,        16 << 20,  "New classes that bring a full GC")   \
    X(Size, MaxMetaspaceSize,       max_metadata_size,      0,         "Limit of class metadata; 0 is none") \
                                                                                                             \
    X(Int,  ThreadStackSize,        thread_stack_size,      1024,      "Stack of a thread in kB (-Xss)")     \
    X(Bool, VMContinuations,        use_continuations,      true,      "Let virtual threads unmount")        \
    X(Int,  MaxResidentStacks,      max_resident_stacks,    16384,     "Of virtual threads, left in place")  \
    X(Int,  ActiveProcessorCount,   active_processor_count, -1,        "Processors to use; -1 asks Linux")   \
    X(Bool, ReduceSignalUsage,      reduce_signal_usage,    false,     "Leave signals alone (-Xrs)")         \
    X(Int,  MaxJavaStackTraceDepth, max_stack_trace_depth,  1024,      "Frames kept in a stack trace")       \
                                                                                                             \
    X(Text, PrintRegisterCode,      print_register_code,    NULL,      "List methods named with this text")  \
    X(Size, MaxDirectMemorySize,    max_direct_memory_size, 0,         "Limit of direct buffers")            \
    X(Size, MallocMaxTestWords,     unsafe_word_limit,      0,         "Stress: all that Unsafe may take")   \
    X(Real, MaxRAMPercentage,       max_ram_percentage,     25,        "Default heap limit, of the memory")  \
    X(Real, MinRAMPercentage,       min_ram_percentage,     50,        "The same, if that is under 125m")    \
    X(Real, InitialRAMPercentage,   initial_ram_percentage, 0,         "Default -Xms, of the memory")        \
    X(Int,  MaxRAMFraction,         max_ram_fraction,       4,         "As MaxRAMPercentage=100/n")          \
    X(Size, MaxRAM,                 max_ram,                0,         "That memory; 0 asks Linux")          \
    X(Bool, UseContainerSupport,    use_container_support,  true,      "Heed the limits of cgroups")         \
    X(Bool, EnablePreview,          enable_preview,         false,     "As --enable-preview")                \
    X(Bool, UseFinalization,        use_finalization,       true,      "Call finalize methods")              \
    X(Bool, BytecodeVerificationRemote, verify_remote,          true,      "Verify classes of user loaders") \
    X(Bool, BytecodeVerificationLocal, verify_local,           false,     "Verify boot classes too")         \
    X(Bool, RelaxAccessControlCheck, relax_access,          false,     "Open old classes to each other")     \
    X(Bool, PrintFlagsFinal,        print_flags_final,      false,     "List the flags at start")            \
    X(Bool, IgnoreUnrecognizedVMOptions, ignore_unrecognized,    false,     "Skip unknown -X options")       \
                                                                                                             \
    X(Bool, DisableAttachMechanism, disable_attach,         false,     "Refuse jcmd and its like")           \
    X(Bool, StartAttachListener,    start_attach_listener,  false,     "Open their socket at start")         \
    X(Bool, UsePerfData,            use_perf_data,          true,      "Show up in jps and jstat")           \
    X(Bool, PerfDisableSharedMem,   perf_data_is_private,   false,     "As -XX:-UsePerfData")                \
    X(Bool, PrintConcurrentLocks,   print_concurrent_locks, false,     "SIGQUIT is as jstack -l")            \
    X(Bool, EnableDynamicAgentLoading, enable_dynamic_agents, true,    "Let tools load agents by attach")    \
                                                                                                             \
    X(Bool, CheckJNICalls,          check_jni,              false,     "Check JNI calls (-Xcheck:jni)")      \
    X(Bool, ExitOnOutOfMemoryError, exit_on_out_of_memory,  false,     "Exit with status 3 when full")       \
    X(Bool, CrashOnOutOfMemoryError, crash_on_out_of_memory, false,    "Abort when memory is full")          \
    X(List, OnOutOfMemoryError,     on_out_of_memory,       NULL,      "Shell commands to run then")         \
    X(Bool, HeapDumpOnOutOfMemoryError, dump_on_out_of_memory, false,  "Dump the heap first")                \
    X(Bool, HeapDumpBeforeFullGC,   dump_before_full,       false,     "Dump before a forced full GC")       \
    X(Bool, HeapDumpAfterFullGC,    dump_after_full,        false,     "Dump after one")                     \
    X(Text, HeapDumpPath,           heap_dump_path,         NULL,      "File or folder for those dumps")     \
    X(Int,  HeapDumpGzipLevel,      heap_dump_gzip_level,   0,         "Their compression, up to 9")         \
                                                                                                             \
    X(Text, ErrorFile,              error_file,             NULL,      "Where a crash report goes")          \
    X(Bool, ErrorFileToStdout,      error_file_to_stdout,   false,     "Print it instead")                   \
    X(Bool, ErrorFileToStderr,      error_file_to_stderr,   false,     "The same, on standard error")        \
    X(List, OnError,                on_error,               NULL,      "Shell commands to run on a crash")   \
    X(Bool, CreateCoredumpOnCrash,  dumps_core,             true,      "Allow a core file")                  \
                                                                                                             \
    X(Text, Profile,                profile,                NULL,      "Write a CPU profile to this file")   \
    X(Int,  ProfileInterval,        profile_interval,       10,        "Processor ms for each sample")       \
    X(Bool, DebugNonSafepoints,     keeps_origins,          false,     "Let profiles see all inlining")      \
    X(Bool, WritePerfMap,           write_perf_map,         false,     "Name compiled code for perf")        \
    X(Bool, DumpPerfMapAtExit,      dump_perf_map_at_exit,  false,     "The same, once, at exit")            \
                                                                                                             \
    X(Bool, ShowCodeDetailsInExceptionMessages, explain_null_pointers, true, "Say what was null")            \
    X(Bool, UseCompiler,            use_compiler,           true,      "Compile hot methods (off: -Xint)")   \
    X(Bool, CompileOnFirstCall,     compile_on_first_call,  false,     "Compile before running (-Xcomp)")    \
    X(Bool, BackgroundCompilation,  background_compilation, true,      "Run on during a compile (-Xbatch)")  \
    X(Bool, PrintCompilation,       print_compilation,      false,     "Print a line for each compile")      \
    X(Text, PrintIR,                print_ir,               NULL,      "Print IR of methods in this filter") \
    X(Text, CompileOnly,            compile_only,           NULL,      "Compile methods in this filter")     \
    X(List, CompileCommand,         compile_commands,       NULL,      "As exclude,CLASS::METHOD")           \
    X(Text, CompileCommandFile,     compile_command_file,   NULL,      "A file of such commands")            \
    X(Text, CompileLog,             compile_log,            NULL,      "Log compiles here, as JSON Lines")   \
    X(Text, CompilePages,           compile_pages,          NULL,      "Folder for a page of each compile")  \
    X(Text, Inspect,                inspect,                NULL,      "Filter for pages and recordings")    \
    X(Text, CompileOnlyFile,        compile_only_file,      NULL,      "Compile the methods in this file")   \
    X(Text, RecordMethodList,       record_method_list,     NULL,      "Add hot methods to this file")       \
    X(Text, SkipPasses,             skip_passes,            NULL,      "Passes to leave out, with commas")   \
    X(Text, Passes,                 passes,                 NULL,      "The peak passes, in order")          \
    X(List, PassPlugin,             pass_plugins,           NULL,      "A shared object that adds passes")   \
    X(Bool, PrintPasses,            print_passes,           false,     "List each tier's passes at start")   \
    X(Text, LLVMPasses,             llvm_passes,            NULL,      "LLVM's pipeline for peak code")      \
    X(Text, LLVMCPU,                llvm_cpu,               NULL,      "The processor for peak code")        \
    X(Text, LLVMFeatures,           llvm_features,          NULL,      "Its features, as +avx2,-bmi")        \
    X(Int,  MaxVectorSize,          max_vector_size,        64,        "Most bytes in a preferred vector")   \
    X(Text, RecordCompiles,         record_compiles,        NULL,      "Folder for compiles to replay")      \
    X(Bool, VerifyIR,               verify_ir,              false,     "Check the IR after each pass")       \
    X(Int,  CompileThreshold,       compile_threshold,      4000,      "Calls that make a method hot")       \
    X(Bool, TieredCompilation,      has_quick_tier,         true,      "Compile quickly before optimizing")  \
    X(Int,  TieredStopAtLevel,      top_level,              4,         "0 interpreter, 1-3 quick, 4 peak")   \
    X(Int,  CICompilerCount,        compiler_count,         0,         "Compiler threads; 0 picks a number") \
    X(Bool, CITime,                 print_compile_times,    false,     "Print the compiler's times at exit") \
    X(Size, ReservedCodeCacheSize,  code_region_size,       240 << 20, "Room for compiled code")             \
    X(Text, CodeCacheDir,           code_cache_dir,         NULL,      "Folder for kept code, or none")      \
    X(Size, CodeCacheDirSize,       code_cache_dir_size,    512 << 20, "The most that the folder may hold")  \
    X(Bool, UseSharedSpaces,        use_archives,           true,      "Start from archives (-Xshare)")      \
    X(Bool, PrintCodeCacheDir,      print_code_cache_dir,   false,     "List that folder, and exit")         \
    X(Bool, PrintCachedMethods,     print_cached_methods,   false,     "The same, with each method")         \
    X(Text, InjectLLVMError,        inject_llvm_error,      NULL,      "Stress: KIND:TEXT fails compiles")   \
    X(Int,  DeoptimizeEvery,        deoptimize_every,       0,         "Stress: deoptimize one exit in n")

typedef struct Flags {
#define AS_MEMBER(type, name, member, initial, help) Flag##type member;
    VM_FLAGS(AS_MEMBER)
#undef AS_MEMBER
} Flags;

extern Flags flags;

typedef enum FlagType { FLAG_Bool, FLAG_Int, FLAG_Size, FLAG_Real, FLAG_Text, FLAG_List } FlagType;

typedef enum FlagOrigin {
    FLAG_FROM_DEFAULT,
    FLAG_FROM_COMMAND_LINE,
    FLAG_FROM_ENVIRONMENT,
    FLAG_FROM_ERGONOMICS, /* The VM chose the value for this machine. */
    FLAG_FROM_BEAN,
    FLAG_FROM_TOOL, /* One that attached. */
} FlagOrigin;

typedef struct Flag {
    const char *name;
    FlagType type;
    void *value; /* In `flags`. */
    const char *help;
    FlagOrigin origin;
} Flag;

extern Flag flag_table[];
extern const size_t flag_count;

/* NULL if there is none of that name. */
Flag *flag_find(const char *name);

/* Returns false, and changes nothing, if the text is no value for the flag. */
MUST_CHECK bool flag_set(Flag *flag, const char *text, FlagOrigin origin);

/* Released with free(). */
char *flag_value_text(const Flag *flag);

/* Lists the flags in the columns that scripts expect of -XX:+PrintFlagsFinal. */
void flags_print(FILE *out);
