/* What the builder knows of the Vector API, so that its intrinsics (compiler/intrinsics/vectors/) find
 * constant classes and unboxed operands. The profiles in the API's own methods are of little use, since every
 * species that the program uses adds to them. */
#pragma once

#include "compiler/build/builder.h"

#define VECTOR_PACKAGE "jdk/incubator/vector/"

/* Tells the API's final classes from each other, and from any other class or NULL. */
typedef enum VectorKind { NOT_OF_VECTORS, OF_VECTORS, OF_MASKS, OF_SHUFFLES } VectorKind;
VectorKind vector_kind(const IrSymbol *class);

/* Of a program's method. A vector that crosses a call is boxed, and the callee knows nothing of its species.
 */
bool passes_vectors(const Builder *builder, const MethodFacts *callee);

/* The API forces the inlining of most that has to fold to a constant, but not of these methods. */
bool finds_species(const Builder *builder, const IrSymbol *callee);

/* A branch that only other species have taken may lead to a method that has never run. A call would box its
 * vectors for good, so the code exits there, and a later compile inlines it. */
bool is_worth_waiting_for(const Builder *builder, const IrSymbol *callee);

/* What to assume of a loop's variable that starts with this value: a vector keeps its class. Each back edge
 * must make sure of that. */
RefFacts lasting_facts(const Builder *builder, const IrNode *value);
