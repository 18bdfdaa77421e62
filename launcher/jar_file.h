/* A first look at the file named by -jar, before a VM is started. The class library reads the manifest. */
#pragma once

/* Exits with a message unless the file can be read and ends as a zip archive does. */
void jar_file_check(const char *path);
