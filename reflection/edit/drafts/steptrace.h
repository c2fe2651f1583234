#pragma once

// The link from an undo step to the draft whose copy it edits.

#include "edit/write/operations.h"

#include <inspeqt/target.h>

#include <exception>

namespace inspeqt::detail {

struct Plan;

/// Tells a Draft what one UndoStep does to the elements of its copy. For any other object it does
/// nothing. It never throws: what it cannot follow is lost to the draft, which then refuses to
/// apply it.
class StepTrace
{
    struct Data;

public:
    /// Lasts as long as one write. If that throws, the write counts as not made.
    class Scope
    {
    public:
        Scope(Data* data, const Root& root)
            : m_data(data)
            , m_root(root)
        {
        }
        Scope(const Scope&) = delete;
        ~Scope();

    private:
        Data* m_data;
        const Root& m_root;
        int m_exceptions = std::uncaught_exceptions();
    };

    /// A plan with neither a tree nor an operation is for a function, which is about to run.
    void open(const Target& target, const Root& root, const Plan& plan);
    Scope applying(const Root& root, const Plan& plan);
    /// The function has run.
    void adopt(const Root& root);
    Scope replaying(const Root& root, const Plan& plan, Direction direction);

private:
    std::shared_ptr<Data> d;
};

} // namespace inspeqt::detail
