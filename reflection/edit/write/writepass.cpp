#include "edit/write/writepass.h"

#include "base/failure.h"
#include "types/access.h"
#include "types/reach.h"

namespace inspeqt::detail {
namespace {

/// Calls `use` with the owner of a changed property, unless user code has taken that away.
void withOwner(const Root& root, const WriteLog::Changed& changed, FunctionRef<void(void*)> use)
{
    const std::optional<ResolvedPath> resolved = tryWalk(root, changed.owner, AccessMode::Stored);
    void* owner = resolved ? ownerAddress(*changed.property, resolved->value()) : nullptr;
    if (!owner || resolved->levels.back().isTemporary)
        return;
    try {
        use(owner);
    } catch (...) {
        rethrowAt(withStep(changed.owner, PathStep::member(changed.property->name())));
    }
}

} // namespace

std::optional<Path> movingPath(const ResolvedPath& resolved, AccessMode mode)
{
    for (std::size_t i = 0; i < resolved.levels.size(); ++i) {
        const ResolvedPath::Level& level = resolved.levels[i];
        const bool isRewritten = i + 1 == resolved.levels.size()
            || (level.property && !writesInPlace(*level.property, mode));
        if (isRewritten && !isFlat(*level.value.type()))
            return firstSteps(resolved.path, i);
    }
    return std::nullopt;
}

WritePass::WritePass(const Root& root, const ResolvedPath& resolved, AccessMode mode,
                     ValueWriter::Manner manner, RemovedValues* removedValues)
    : m_root(root)
    , m_path(resolved.path)
    , m_movingPath(movingPath(resolved, mode))
    , m_manner(manner)
    , m_writer(root, mode, manner, removedValues)
{
    if (m_movingPath)
        m_fixup.collect(root, m_path);
}

bool WritePass::run(FunctionRef<bool(ValueWriter&, ObjectRef)> change,
                    std::span<const Link> revived)
{
    bool changed = false;
    try {
        changed = m_writer.modify(m_path, [&](ObjectRef value) { return change(m_writer, value); });
    } catch (...) {
        repairPointers({});
        throw;
    }
    repairPointers(revived);
    if (m_manner == ValueWriter::Manner::Edit && !m_orphans.empty())
        refuseToOrphan(m_orphans.front());
    return setReferences() || changed;
}

bool WritePass::write(const ValueTree& tree, std::span<const Link> revived)
{
    return run([&](ValueWriter& writer, ObjectRef value) { return writer.write(value, tree); },
               revived);
}

void WritePass::repairPointers(std::span<const Link> revived)
{
    m_ended = m_fixup.follow(m_writer.log().relocations, m_writer.log().references, m_orphans);
    m_fixup.add(revived);
    m_nulled = m_fixup.repair(m_root);
}

bool WritePass::setReferences()
{
    std::vector<Link> references = std::exchange(m_writer.log().references, {});
    const std::size_t setterCalls = m_writer.setterCalls();
    bool changed = false;
    for (Link& link : references) {
        const auto point = [&](ObjectRef pointer) {
            const Pointee pointee = findPointee(m_root, link.target, *pointer.type());
            link.address = pointee.object.address();
            return setPointee(pointer, pointee);
        };
        changed = m_writer.modify(link.slot, point) || changed;
    }
    // A setter that took a whole container has moved what these and other pointers point at.
    if (m_writer.setterCalls() != setterCalls) {
        m_fixup.add(references);
        m_fixup.repair(m_root);
    }
    return changed;
}

void WritePass::runValidators()
{
    for (const WriteLog::Changed& changed : m_writer.log().changed) {
        if (!changed.needsValidation || !PropertyData::of(*changed.property).hooks.validate)
            continue;
        withOwner(m_root, changed, [&](void* owner) {
            Value temporary;
            askValidator(*changed.property, owner,
                         readProperty(*changed.property, owner, AccessMode::Stored, temporary));
        });
    }
}

bool WritePass::runHooks()
{
    bool ranInside = false;
    std::set<std::pair<const Property*, std::string>> called;
    for (const WriteLog::Changed& changed : m_writer.log().changed) {
        const auto& hook = PropertyData::of(*changed.property).hooks.changed;
        if (hook && called.emplace(changed.property, pathText(changed.owner)).second) {
            withOwner(m_root, changed, hook);
            ranInside = ranInside || startsWith(changed.owner, m_path);
        }
    }
    return ranInside;
}

void WritePass::checkKeysStay() const
{
    if (m_movingPath)
        m_fixup.checkNoKeyPointsInto(*m_movingPath);
}

std::vector<RemovedPointer> WritePass::removedPointers()
{
    return m_fixup.removedPointers(m_writer.log().relocations);
}

std::vector<Result::Warning> WritePass::losses()
{
    std::vector<Result::Warning> messages;
    for (const std::vector<Link>* links : {&m_orphans, &m_nulled}) {
        for (const Link& link : *links)
            messages.push_back({pathText(link.slot),
                                "it is now null, because " + pathText(link.target) + " is gone"});
    }
    if (const std::vector<std::string>& remade = m_writer.log().remade; !remade.empty()) {
        const std::string others = remade.size() > 1
            ? ", nor those of " + std::to_string(remade.size() - 1) + " more"
            : "";
        messages.push_back(
            {remade.front(), "its members that are not reflected could not be restored" + others});
    }
    return messages;
}

} // namespace inspeqt::detail
