#pragma once

// The middle stage of the header tool: from a header's tokens to the model.

#include "generator/model.h"

namespace inspeqt::generator {

/// Finds the annotated types. Every annotation is either in the result or reported to `source`.
Header scan(Source& source, const Tokens& tokens);

} // namespace inspeqt::generator
