// Writes loaded rules as C. Each program or table is one object that holds all its own text, so a
// look-up touches only the pages of what it finds.
#pragma once

#include "model/rule.h"

// Each defines `symbol`, whose member `head` is the Program, Programs or Table.
void emit_program(Buffer *out, const char *symbol, const Program *program);
void emit_programs(Buffer *out, const char *symbol, Programs programs);
void emit_table(Buffer *out, const char *symbol, Table table);

const char *emit_literal(Slice bytes);
