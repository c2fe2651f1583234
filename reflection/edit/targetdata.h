#pragma once

#include "expression/walk.h"

#include <inspeqt/target.h>

namespace inspeqt::detail {

struct TargetData
{
    static const TargetData* of(const Target& target) { return target.d.get(); }

    static Target make(ObjectRef object, const std::shared_ptr<const void>& owner)
    {
        return {object, owner};
    }

    /// A QObject is asked each time, because its properties come and go. It must be alive.
    ObjectRef current() const;

    ObjectRef object;
    std::shared_ptr<const Lifetime> lifetime;
    /// Set for a target that was made from a shared_ptr.
    std::weak_ptr<const void> owner;
    bool isTemplate = false;
};

/// A target's object for the length of one call. It keeps a shared object alive.
class PinnedTarget
{
public:
    explicit PinnedTarget(const Target& target);

    explicit operator bool() const { return static_cast<bool>(m_root.object); }
    const Root& root() const { return m_root; }

private:
    Target m_target;
    Root m_root;
};

} // namespace inspeqt::detail
