#pragma once

// Loads a table's rows, with a fast path for plain data.

#include "values/valuetree.h"

namespace inspeqt::detail {

/// Writes what a file says into new rows of one type, by the rules of loadTree().
class IQ_REFLECTION_EXPORT RowLoader
{
public:
    explicit RowLoader(const Type& rowType);

    /// After a failure the row may be half written.
    Result load(ObjectRef row, ValueTree tree) const;

private:
    /// User code runs, or pointers are set, when a row is written.
    bool m_needsPipeline;
    bool m_hasSpecifiers;
};

} // namespace inspeqt::detail
