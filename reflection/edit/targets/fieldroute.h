#pragma once

// Spares a large selection the same walk in each of its objects.

#include "edit/targets/targetdata.h"

namespace inspeqt::detail {

/// A way from an object to a field that goes through members alone and calls no getter. It is
/// the same in every object of the class.
class FieldRoute
{
public:
    /// None unless the target is a plain object, and the trail through it is such a way.
    static std::optional<FieldRoute> of(const TargetData& target, const ResolvedPath& resolved);

    /// Whether the same holds of this target, and it may be read here and now. The caller keeps a
    /// shared object alive.
    bool fits(const TargetData& target) const;
    void* fieldIn(const TargetData& target) const;
    /// Makes the trail that this was made from the one through another target.
    void lead(ResolvedPath& resolved, const TargetData& target) const;

    const Type& fieldType() const { return m_members.back()->type(); }
    /// Whether an `EditCondition` may tell one object from another.
    bool hasCondition() const { return m_hasCondition; }
    /// Whether writing the field would call a setter, a validator or a hook.
    bool hasWriteHooks() const;

private:
    explicit FieldRoute(const TargetData& first)
        : m_first(&first)
    {
    }

    const TargetData* m_first;
    std::vector<const Property*> m_members;
    bool m_hasCondition = false;
};

/// True only for values that are equal, and can be seen to be so without calling a getter.
bool arePlainlyEqual(const Type& type, const void* a, const void* b);

} // namespace inspeqt::detail
