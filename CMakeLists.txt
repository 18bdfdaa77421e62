cmake_minimum_required(VERSION 3.25)
set(CMAKE_C_COMPILER clang-22)
set(CMAKE_ASM_COMPILER clang-22)
project(Lungo VERSION 0.1.0 LANGUAGES C ASM)

set(LUNGO_JDK /usr/lib/jvm/java-17-openjdk-amd64 CACHE PATH "The JDK whose class library Lungo runs")
set(LUNGO_LLVM /usr/lib/llvm-22 CACHE PATH "Where LLVM is installed")
set(LUNGO_HOME ${CMAKE_BINARY_DIR}/jdk17)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-O2 -g -fno-omit-frame-pointer -fno-strict-aliasing -fwrapv -ffp-contract=off
                    -ftls-model=initial-exec
                    -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers -Werror)
add_link_options(-fuse-ld=lld LINKER:--as-needed)
include_directories(${CMAKE_SOURCE_DIR})
include_directories(SYSTEM ${LUNGO_JDK}/include ${LUNGO_JDK}/include/linux)

include(cmake/libraries.cmake)
include(cmake/home.cmake)
include(cmake/install.cmake)
include(cmake/example.cmake)
include(cmake/tests.cmake)
include(cmake/fuzz.cmake)
include(cmake/script_tests.cmake)
