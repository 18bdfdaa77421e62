/* Choosing and loading a libjvm.so. Each function exits with a message if it fails. */
#pragma once

#include "launcher/command_line.h"

#include <jni.h>

typedef struct VmLibrary {
    typeof(JNI_CreateJavaVM) *create_vm;
    typeof(JNI_GetDefaultJavaVMInitArgs) *get_default_arguments;
    typeof(JNI_GetCreatedJavaVMs) *get_created_vms;
} VmLibrary;

JvmCfg vm_library_read_cfg(const char *home);
VmLibrary vm_library_load(const char *home, const JvmCfg *cfg, const CommandLine *line);
