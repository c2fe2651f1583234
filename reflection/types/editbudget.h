#pragma once

// The limit on the memory that an edit or a script may take.

#include "types/footprint.h"

namespace inspeqt::detail {

/// Limits the memory that one edit, or one run of a script, may add on this thread. Where budgets
/// nest, the outermost pays for all. With none open, nothing is limited.
class EditBudget
{
public:
    /// A script pays for each value too: every statement copies them for undo, and a few
    /// statements can multiply them.
    enum class Spender { Edit, Script };

    static constexpr std::uint64_t mostBytes = std::uint64_t{512} << 20;
    static constexpr std::uint64_t bytesPerScriptValue = 256;

    explicit EditBudget(Spender spender);
    EditBudget(const EditBudget&) = delete;
    EditBudget& operator=(const EditBudget&) = delete;
    ~EditBudget();

    static bool isOpen();
    /// Throws Failure if the rest of the budget does not cover this.
    static void check(const Footprint& needed);
    /// The same, and takes it from the budget.
    static void spend(const Footprint& needed);
    /// Spends for `count` elements like the one that has just been made at `index`.
    static void spendOnElements(ObjectRef array, std::size_t index, std::size_t count);

private:
    Spender m_spender;
    std::uint64_t m_spent = 0;
};

} // namespace inspeqt::detail
