#pragma once

// This tree is the input of a test of scripts/layers.py. Nothing compiles it.

#include "types/middle.h"

struct High;
