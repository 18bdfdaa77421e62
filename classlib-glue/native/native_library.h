/* The JDK's native libraries. */
#pragma once

/* Loads libjava, which has the natives that boot needs, or ends the process. libjvm.so must be loaded
 * under its SONAME. Call before any Java code runs. */
void native_library_load_base(void);
void *native_library_base(void);

/* Loads libNAME.so from among the JDK's libraries, or else from wherever the system looks. Returns NULL if
 * that fails; dlerror() says why. */
void *native_library_open(const char *name);
