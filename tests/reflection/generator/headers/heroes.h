#pragma once

#include "reflection/generator/headers/ancestors.h"

namespace ancestors {

IQ_STRUCT() struct Hero : Pawn { IQ_PROPERTY() int courage = 1; };
IQ_STRUCT() struct Duck : Flier, Swimmer {};
IQ_STRUCT() struct Label : Named<Tagged> {};
using Marker = Left;
IQ_STRUCT() struct Aliased : Marker {};
IQ_STRUCT() struct Secret : Sealed {};
IQ_STRUCT() struct Both : Left, Right {};
IQ_STRUCT() struct Patient : Heir { IQ_PROPERTY() int own = 0; };

} // namespace ancestors
