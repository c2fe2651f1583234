#include "values/text/formulas.h"

#include "base/characters.h"
#include "values/text/cellnumbers.h"

namespace inspeqt::detail {
namespace {

/// Whether a formula's first character comes next, after any number of `'`. A spreadsheet may skip
/// a tab or a carriage return before it.
bool leadsToFormula(std::string_view text)
{
    const std::size_t first = text.find_first_not_of('\'');
    return first != notFound && std::string_view("=+-@\t\r").find(text[first]) != notFound;
}

/// Beyond ASCII it goes by the first byte, and so leaves out the blocks of signs and punctuation.
bool startsWithLetterOrDigit(std::string_view text)
{
    if (text.empty())
        return false;
    const auto first = static_cast<unsigned char>(text[0]);
    const bool isSign = first == 0xE2 || text.starts_with("\xE3\x80") || text.starts_with("×")
        || text.starts_with("÷");
    return isDigit(text[0]) || isLower(text[0]) || isUpper(text[0])
        || (first >= 0xC3 && first <= 0xED && !isSign);
}

} // namespace

std::string guardFormula(std::string_view text)
{
    return (leadsToFormula(text) ? "'" : "") + std::string(text);
}

std::string_view unguardFormula(std::string_view cell)
{
    return cell.starts_with('\'') && leadsToFormula(cell) ? cell.substr(1) : cell;
}

bool isGuardedInFile(std::string_view text)
{
    if (!text.starts_with('+') && !text.starts_with('-'))
        return leadsToFormula(text);
    const std::size_t space = text.find(' ');
    std::string_view number = text.substr(0, space);
    if (space == notFound)
        return !MarkEvidence().add(number);
    if (number.ends_with('%'))
        number.remove_suffix(1);
    const std::string_view rest = text.substr(space + 1);
    return !MarkEvidence().add(number) || !startsWithLetterOrDigit(rest)
        || rest.find_first_of("(|!=") != notFound;
}

bool hidesFormula(std::string_view cell)
{
    for (std::size_t i = 1; i < cell.size(); ++i) {
        if ((cell[i - 1] == ';' || cell[i - 1] == '\t') && leadsToFormula(cell.substr(i, 1)))
            return true;
    }
    return false;
}

} // namespace inspeqt::detail
