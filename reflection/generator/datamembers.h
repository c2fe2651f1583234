#pragma once

// Lists all of a class's data members, annotated or not, so that the compiler can be asked whether
// its copy constructor would compile.

#include "generator/declarations.h"

#include <set>

namespace inspeqt::generator {

struct DataMembers
{
    /// False where a macro, an #include or a base that is not public may hide some.
    bool areComplete = false;
    /// Whether the class has a copy constructor that the compiler does not write.
    bool hasOwnCopy = false;
    /// Whether its destructor may free what a copy that the compiler writes would share, or may be
    /// the only place where a member's type is complete.
    bool isUnsafeToCopy = false;
    /// Those whose types are not plainly copyable as they are spelled.
    std::vector<std::string> doubtful;
    /// The words in their types.
    std::set<std::string, std::less<>> words;
};

DataMembers readDataMembers(const Tokens& tokens, const TypeHead& head);

} // namespace inspeqt::generator
