#include "datatable/clipboardcells.h"

#include "base/failure.h"
#include "datatable/cellwriter.h"
#include "values/text/valuetext.h"

namespace inspeqt::detail {

DecimalMark decimalMarkOf(const CellBlock& block, DecimalMark fallback)
{
    MarkEvidence evidence;
    for (const std::vector<std::string>& cells : block) {
        for (const std::string& cell : cells)
            evidence.add(cell);
    }
    return evidence.mark() == DecimalMark::Unknown ? fallback : evidence.mark();
}

std::optional<std::string> valueTextOfCell(std::string_view cell, const Type& type,
                                           DecimalMark mark)
{
    std::vector<CellFault> faults;
    const ValueTree tree = readCell(syntaxOfCell(cell), type, {mark, false}, faults);
    if (!faults.empty())
        throw Failure(faults.front().kind, pathText(faults.front().path), faults.front().cause);
    return tree.form == TreeForm::Keep ? std::nullopt : std::optional(treeText(tree));
}

std::string cellOfValueText(std::string_view valueText, const Type& type, DecimalMark mark)
{
    const CellWriteRequest request{.mark = mark};
    std::string cell;
    // Not all value text reads back: a pointer may hold a class that has no name.
    if (!tryRun([&] { cell = cellOfSyntax(writeCell(parseValueText(valueText, type), request)); }))
        return guardFormula(valueText);
    return cell;
}

} // namespace inspeqt::detail
