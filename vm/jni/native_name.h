/* The names of the C functions behind native methods (JNI specification, chapter 2). */
#pragma once

/* "Java_java_lang_Object_getClass" or, given the method's descriptor, the form for overloaded methods, which
 * ends with "__" and the parameters. Released with free(). NULL if the result would read as another method's
 * name, which takes a part that starts with a digit. */
char *native_name(const char *class_name, const char *method_name, const char *descriptor);
