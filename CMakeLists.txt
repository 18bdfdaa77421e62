cmake_minimum_required(VERSION 3.25)
set(CMAKE_C_COMPILER clang-22)
set(CMAKE_ASM_COMPILER clang-22)
project(Lungo VERSION 0.1.0 LANGUAGES C ASM)

set(LUNGO_JDK /usr/lib/jvm/java-17-openjdk-amd64 CACHE PATH "The JDK whose class library Lungo runs")
set(LUNGO_HOME ${CMAKE_BINARY_DIR}/jdk17)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-O2 -g -fno-omit-frame-pointer -fno-strict-aliasing -fwrapv -ffp-contract=off
                    -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers -Werror)
add_link_options(-fuse-ld=lld)
include_directories(${CMAKE_SOURCE_DIR})
include_directories(SYSTEM ${LUNGO_JDK}/include ${LUNGO_JDK}/include/linux)

file(GLOB_RECURSE vm_sources CONFIGURE_DEPENDS vm/*.c vm/*.S)
file(GLOB_RECURSE glue_sources CONFIGURE_DEPENDS classlib-glue/*.c)
add_library(vm OBJECT ${vm_sources} ${glue_sources})
