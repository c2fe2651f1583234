#include "edit/drafts/applyedits.h"

#include "base/failure.h"
#include "edit/drafts/reshaping.h"
#include "edit/handles/handledata.h"
#include "edit/targets/rules.h"

#include <algorithm>
#include <list>

namespace inspeqt::detail {
namespace {

using Kind = TreeEdit::Kind;
using Write = SourceWriter::Write;

Write writeOf(const TreeEdit& edit)
{
    return {edit.place, edit.after(), edit.isLocked};
}

/// A provider may have made editable what is declared read-only.
bool isEditable(SourceWriter& source, const TreeEdit& edit)
{
    const std::optional<Path> path = source.ids().pathOf(edit.place);
    const PropertyHandle handle = path ? source.handleAt(*path) : PropertyHandle();
    return static_cast<bool>(visitResolved(handle, [&](const Root&, ResolvedPath& resolved) {
        checkEditable(resolved, HandleData::of(handle).targets().front().isTemplate(),
                      Conditions::Ignored);
        return true;
    }));
}

/// Such a value is right only if the source's own code has rebuilt it too.
void settleLost(SourceWriter& source, const TreeEdit& edit)
{
    const Write write = writeOf(edit);
    if (source.holds(write))
        return;
    if (!source.ids().at(edit.place).isLost) {
        throw Failure(ResultKind::Conflict, pathText(source.pathOf(edit.place)),
                      "it cannot be told which element is which, after what a button, a setter or "
                      "a hook has done to it in the draft");
    }
    for (const Result& failure : source.write({&write, 1}))
        throw Failure(failure);
}

struct Applier
{
    /// Removals come first, so that a setter which shortens a sibling finds that done. Insertions
    /// come last, so that one which lengthens it makes the elements itself.
    void start()
    {
        for (const TreeEdit& edit : edits) {
            if (edit.kind == Kind::Shape)
                shapes.emplace_back(source, edit).start();
        }
        for (const bool runsCode : {true, false}) {
            for (const TreeEdit& edit : edits) {
                const bool isWrite = edit.kind == Kind::Value || edit.kind == Kind::Content;
                if (isWrite && edit.runsCode == runsCode)
                    writes.push_back(writeOf(edit));
            }
        }
        for (const TreeEdit& edit : edits) {
            if (edit.kind == Kind::Content && edit.tree->form == TreeForm::Held
                && edit.oldTree->form == TreeForm::Held
                && (isReference(*edit.tree->type)
                    || (haveLikeChildren(*edit.oldTree, *edit.tree)
                        && mayHideState(*edit.tree->type))))
                source.empty(writeOf(edit));
        }
    }

    /// Does what is not done yet, and returns the failures.
    std::vector<Result> pass()
    {
        std::vector<Result> failures = source.write(writes);
        // Pointers into a new object know it by these.
        for (const TreeEdit& edit : edits) {
            if (edit.kind == Kind::Content)
                source.ids().edit(edit.place) = *edit.ids;
        }
        for (Reshaping& shape : shapes)
            std::ranges::move(shape.finish(), std::back_inserter(failures));
        for (const TreeEdit& edit : edits) {
            if (edit.kind != Kind::Lost)
                continue;
            if (Result result = tryRun([&] { settleLost(source, edit); }); !result)
                failures.push_back(std::move(result));
        }
        return failures;
    }

    SourceWriter& source;
    const std::vector<TreeEdit>& edits;
    std::list<Reshaping> shapes = {};
    std::vector<Write> writes = {};
};

} // namespace

Result applyEdits(SourceWriter& source, std::vector<TreeEdit> edits)
{
    for (TreeEdit& each : edits) {
        if (each.isLocked && isEditable(source, each))
            each.isLocked = each.isDerived = false;
    }
    // The source's own setters and hooks bring about what the copy's did.
    std::erase_if(edits, [](const TreeEdit& each) { return each.isDerived; });

    Applier applier{source, edits};
    applier.start();
    // A setter may clamp or refuse by a member that comes later, so the edits are gone over again:
    // once, and then for as long as fewer fail.
    std::vector<Result> failures = applier.pass();
    if (edits.size() == 1 && edits[0].kind != Kind::Shape)
        return failures.empty() ? Result() : failures.front();
    for (std::size_t before = static_cast<std::size_t>(-1); failures.size() < before;) {
        before = failures.size();
        failures = applier.pass();
        if (failures.empty())
            return {};
    }
    return failures.front();
}

} // namespace inspeqt::detail
