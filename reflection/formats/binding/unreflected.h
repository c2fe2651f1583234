#pragma once

#include "values/path.h"
#include "values/valuetree.h"

#include <inspeqt/result.h>

#include <unordered_set>

namespace inspeqt::detail {

/// Warns, once for each type, of the values that a file leaves out because they are not reflected.
class UnreflectedCheck
{
public:
    explicit UnreflectedCheck(Result& warnings)
        : m_warnings(warnings)
    {
    }

    /// `tree` was captured for a file, from the value at `where`.
    void check(const ValueTree& tree, Path where = {});

private:
    void visit(const ValueTree& tree);
    void checkMembers(const Type& type);
    void warn(const Type& type);

    Result& m_warnings;
    Path m_path;
    std::unordered_set<const Type*> m_seen;
};

} // namespace inspeqt::detail
