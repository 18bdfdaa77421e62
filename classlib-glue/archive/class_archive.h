/* The library's classes that a start needs, parsed, with their symbols and the register code of the methods
 * that ran. The file is mapped at a fixed address and used in place, for as long as the process lasts. */
#pragma once

/* Once the JDK's image is open, and before any symbol is made. */
void class_archive_open(void);

/* Before each class of the program is defined. The first call writes the archive, if this run found none. */
void class_archive_save(void);
