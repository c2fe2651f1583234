#include "types/editbudget.h"

#include "base/failure.h"
#include "types/access.h"

namespace inspeqt::detail {
namespace {

thread_local EditBudget* outermost = nullptr;

std::uint64_t costOf(const Footprint& needed, EditBudget::Spender spender)
{
    const bool isScript = spender == EditBudget::Spender::Script;
    return needed.bytes + (isScript ? needed.values * EditBudget::bytesPerScriptValue : 0);
}

} // namespace

EditBudget::EditBudget(Spender spender)
    : m_spender(spender)
{
    if (!outermost)
        outermost = this;
}

EditBudget::~EditBudget()
{
    if (outermost == this)
        outermost = nullptr;
}

bool EditBudget::isOpen()
{
    return outermost != nullptr;
}

void EditBudget::check(const Footprint& needed)
{
    if (!outermost || outermost->m_spent + costOf(needed, outermost->m_spender) <= mostBytes)
        return;
    throw Failure(ResultKind::TooLarge,
                  std::string(outermost->m_spender == Spender::Script ? "a script" : "one edit")
                      + " may take at most " + std::to_string(mostBytes >> 20) + " MiB of memory");
}

void EditBudget::spend(const Footprint& needed)
{
    check(needed);
    if (outermost)
        outermost->m_spent += costOf(needed, outermost->m_spender);
}

void EditBudget::spendOnElements(ObjectRef array, std::size_t index, std::size_t count)
{
    Value temporary;
    if (outermost)
        spend(footprintOf(readElement(array, index, temporary)).times(count));
}

} // namespace inspeqt::detail
