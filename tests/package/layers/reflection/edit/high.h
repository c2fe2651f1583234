#pragma once

#include "types/middle.h"

struct High
{
};
