#include "edit/drafts/reshaping.h"

#include "edit/write/keyedits.h"
#include "types/access.h"
#include "types/reach.h"
#include "values/alignment.h"
#include "values/children.h"
#include "values/text/valuetext.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

/// Marks one of the longest rising subsequences.
std::vector<bool> longestRise(const std::vector<std::size_t>& numbers)
{
    std::vector<std::size_t> ends;
    std::vector<std::optional<std::size_t>> previous(numbers.size());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const auto place = std::ranges::lower_bound(
            ends, numbers[i], {}, [&](std::size_t index) { return numbers[index]; });
        if (place != ends.begin())
            previous[i] = *(place - 1);
        if (place == ends.end())
            ends.push_back(i);
        else
            *place = i;
    }
    std::vector<bool> isIn(numbers.size());
    for (auto i = ends.empty() ? std::nullopt : std::optional(ends.back()); i; i = previous[*i])
        isIn[*i] = true;
    return isIn;
}

EntryKey entryKey(const ValueTree& key, const Type& container)
{
    Value value = makeKey(key, container);
    PathStep step = keyStep(value.ref(), 0);
    return {std::move(value), std::move(step)};
}

} // namespace

Reshaping::Reshaping(SourceWriter& source, const TreeEdit& edit)
    : m_source(source)
    , m_edit(edit)
    , m_before(edit.before())
    , m_after(edit.after())
{
}

SourceWriter::Write Reshaping::writeOf(const VersionPart& part) const
{
    return {withStep(m_edit.place, part.id), partOf(m_edit.after(), part), m_edit.isLocked};
}

std::vector<Reshaping::Present> Reshaping::present() const
{
    const Identities& ids = m_source.ids().at(m_edit.place);
    std::vector<Present> parts;
    const auto add = [&](PathStep step) { parts.push_back({ids.idOf(step), std::move(step)}); };
    m_source.read(path(), [&](const Root&, const ResolvedPath& resolved) {
        const ObjectRef container = resolved.value();
        if (classOf(container.type()) != classOf(&type()))
            throw Failure(ResultKind::Conflict, pathText(resolved.path), changedTypeCause);
        if (ids.isLost)
            throw Failure(ResultKind::Conflict, pathText(resolved.path),
                          "a setter or a hook of the source has replaced it");
        if (!isKeyed(type())) {
            for (std::size_t i = 0, size = containerSize(container); i < size; ++i)
                add(PathStep::element(i));
            return;
        }
        visitChildren(container, [&](const ObjectChild& entry) {
            add(entry.step());
            return true;
        });
    });
    return parts;
}

bool Reshaping::isNew(const Id& id) const
{
    return !m_before.find(id) && !m_before.findOriginal(id, *m_edit.ids);
}

/// The new parts that the source has not got yet.
std::vector<const VersionPart*> Reshaping::missing() const
{
    std::vector<bool> isThere(m_after.parts.size());
    for (const Present& part : present()) {
        if (const VersionPart* wanted = m_after.find(part.id))
            isThere[static_cast<std::size_t>(wanted - m_after.parts.data())] = true;
    }
    std::vector<const VersionPart*> parts;
    for (std::size_t i = 0; i < isThere.size(); ++i) {
        if (!isThere[i] && isNew(m_after.parts[i].id))
            parts.push_back(&m_after.parts[i]);
    }
    return parts;
}

/// Whether it is an array that has the wanted elements, in their order.
bool Reshaping::isInShape() const
{
    const Identities& ids = m_source.ids().at(m_edit.place);
    bool isIt = false;
    guarded([&] {
        isIt = ids.order && !ids.isLost && m_source.sizeAt(m_edit.place) == ids.order->size()
            && std::ranges::equal(*ids.order, m_after.parts, {}, {}, &VersionPart::id);
    });
    return isIt;
}

void Reshaping::relabel(const Present& part, const Id& id)
{
    Identities& ids = m_source.ids().edit(m_edit.place);
    if (ids.order) {
        (*ids.order)[part.step.index] = id;
        return;
    }
    // The id of a new entry is the key that it was first given, which it may have left.
    if (!isNewId(id))
        ids.names.try_emplace(id, newId());
    ids.names[part.step] = id;
}

void Reshaping::operate(std::unique_ptr<Operation> operation)
{
    const Path at = path();
    const auto announce = [&](TrackedWrite& write, const Root&) {
        for (const Relocation& each : operation->relocations(at, Direction::Forward)) {
            if (each.kind != Relocation::Kind::Inserted)
                write.relocate(each);
        }
    };
    m_source.track(at, announce,
                   [&] { return m_source.run(at, m_edit.isLocked, std::move(operation)); });
}

void Reshaping::start()
{
    std::vector<std::pair<const VersionPart*, Id>> duplicates;
    IdSet originals;
    for (const VersionPart& part : m_after.parts) {
        const VersionPart* original =
            m_before.find(part.id) ? nullptr : m_before.findOriginal(part.id, *m_edit.ids);
        if (original)
            duplicates.emplace_back(&part, *originals.insert(original->id).first);
    }
    // finish() tries these again.
    guarded([&] { remove(originals); });
    for (const auto& [part, original] : duplicates)
        duplicate(*part, original);
    if (!duplicates.empty())
        guarded([&] { remove({}); });
}

void Reshaping::duplicate(const VersionPart& part, const Id& original)
{
    const std::vector<Present> parts = present();
    const auto index =
        static_cast<std::size_t>(std::ranges::find(parts, original, &Present::id) - parts.begin());
    const Path at = path();
    const auto announce = [&](TrackedWrite& write, const Root&) {
        if (!isKeyed(type()) && index < parts.size())
            write.duplicate(index + 1, part.id);
    };
    m_source.track(at, announce, [&] { return m_source.handleAt(at).duplicate(index); });
    if (!isKeyed(type()))
        return;
    relabel(present().at(index + 1), part.id);
    m_source.ids().edit(m_edit.place).addDuplicate(part.id, original);
}

void Reshaping::remove(const IdSet& spared)
{
    const auto isSurplus = [&](const Present& part) {
        return !m_after.find(part.id) && !spared.contains(part.id);
    };
    std::vector<Present> parts = present();
    if (isKeyed(type())) {
        std::vector<EntryKey> keys;
        m_source.read(path(), [&](const Root&, const ResolvedPath& resolved) {
            for (const Present& part : parts) {
                if (isSurplus(part))
                    keys.push_back({keyOfStep(resolved.value(), part.step), part.step});
            }
        });
        if (!keys.empty())
            operate(removeEntries(std::move(keys)));
        return;
    }
    // A setter may move the rest, or add others, so each run is looked for anew.
    for (auto due = std::ranges::count_if(parts, isSurplus); due > 0;) {
        const auto last = std::find_if(parts.rbegin(), parts.rend(), isSurplus);
        const auto first = std::find_if_not(last, parts.rend(), isSurplus);
        if (first == last)
            return;
        due -= first - last;
        operate(removeElements(static_cast<std::size_t>(parts.rend() - first),
                               static_cast<std::size_t>(first - last)));
        parts.erase(first.base(), parts.end());
        if (m_source.hasRunCode())
            parts = present();
    }
}

/// What the source's own setters have added stands for what the copy's did.
void Reshaping::adoptStrays()
{
    std::vector<Present> strays = present();
    std::erase_if(strays, [&](const Present& part) {
        return m_before.find(part.id) || m_after.find(part.id);
    });
    if (strays.empty())
        return;
    const std::vector<const VersionPart*> wanted = missing();
    if (isKeyed(type())) {
        std::map<PathStep, Id, StepLess> byKey;
        for (const VersionPart* part : wanted)
            byKey.emplace(part->step, part->id);
        for (const Present& stray : strays) {
            if (const auto part = byKey.find(stray.step); part != byKey.end())
                relabel(stray, part->second);
        }
        return;
    }
    std::vector<ValueTree> made;
    m_source.read(path(), [&](const Root&, const ResolvedPath& resolved) {
        ValueTree all = captureWhole(resolved.value());
        for (const Present& stray : strays)
            made.push_back(std::move(all.children[stray.step.index]));
    });
    std::vector<ValueTree> values;
    values.reserve(wanted.size());
    for (const VersionPart* part : wanted)
        values.push_back(*part->value);
    const Alignment alignment = alignElements(made, values, {});
    for (std::size_t j = 0; j < wanted.size(); ++j) {
        if (const std::optional<std::size_t> i = alignment.origins[j])
            relabel(strays[*i], wanted[j]->id);
    }
}

void Reshaping::rename(const PathStep& from, const ValueTree& key)
{
    const Path at = path();
    Path entry = withStep(at, from);
    const Relocation renamed{Relocation::Kind::Renamed, entry, 0, 0, entryKey(key, type()).step};
    if (type().valueType())
        entry.push_back({PathStep::Kind::Key, {}, 0});
    m_source.track(
        at, [&](TrackedWrite& write, const Root&) { write.relocate(renamed); },
        [&] { return m_source.run(entry, m_edit.isLocked, nullptr, key); });
}

void Reshaping::rename()
{
    IdMap<PathStep> steps;
    std::map<PathStep, Id, StepLess> owners;
    for (const Present& part : present()) {
        steps.emplace(part.id, part.step);
        owners.emplace(part.step, part.id);
    }
    const auto giveKey = [&](const Id& id, const ValueTree& key) {
        rename(steps.at(id), key);
        owners.erase(steps.at(id));
        owners[steps[id] = entryKey(key, type()).step] = id;
    };
    const auto freeKey = [&] {
        for (std::size_t attempt = 0; const auto text = candidateKey(*type().keyType(), attempt);
             ++attempt) {
            ValueTree key = parseValueText(*text, *type().keyType());
            if (!owners.contains(entryKey(key, type()).step))
                return key;
        }
        throw Failure(pathText(path()), "there is no key left to exchange two keys through");
    };
    for (const VersionPart& part : m_after.parts) {
        const auto now = steps.find(part.id);
        if (now == steps.end() || now->second == part.step)
            continue;
        if (const auto rival = owners.find(part.step); rival != owners.end())
            giveKey(Id(rival->second), freeKey());
        giveKey(part.id, *part.key);
    }
}

void Reshaping::insertEntries()
{
    for (const VersionPart* part : missing()) {
        const Path entry = withStep(path(), part->step);
        bool isComplete = true;
        ValueTree value =
            type().valueType() ? m_source.resolve(writeOf(*part), entry, isComplete) : ValueTree();
        operate(insertEntry(entryKey(*part->key, type()), {std::move(value), {}}));
        relabel({{}, part->step}, part->id);
        m_source.ids().edit(m_edit.place).edit(part->id) = m_edit.ids->inside(part->id);
    }
}

/// One part, or some that are equal, or any number at the end.
void Reshaping::insertRun(std::size_t index, std::span<const VersionPart> parts)
{
    const Path at = path();
    std::vector<Id> ids;
    std::vector<ValueTree> values;
    for (const VersionPart& part : parts) {
        const Path element = withStep(at, PathStep::element(index + ids.size()));
        bool isComplete = true;
        values.push_back(m_source.resolve(writeOf(part), element, isComplete));
        ids.push_back(part.id);
        if (const Identities& inner = m_edit.ids->inside(part.id); !inner.isEmpty())
            m_source.ids().edit(m_edit.place).edit(part.id) = inner;
    }
    const auto insert = [&] {
        if (std::ranges::count(values, values.front()) == std::ssize(values)) {
            return m_source.run(at, m_edit.isLocked,
                                detail::insertElements(index, values.size(), {values.front(), {}}));
        }
        ValueTree tree = ValueTree::of(TreeForm::Elements, type());
        tree.children.resize(index, ValueTree::of(TreeForm::Keep, *type().elementType()));
        tree.children.insert(tree.children.end(), values.begin(), values.end());
        return m_source.run(at, m_edit.isLocked, nullptr, std::move(tree));
    };
    m_source.track(
        at, [&](TrackedWrite& write, const Root&) { write.insert(index, ids, values); }, insert);
}

/// Each goes behind its neighbour.
void Reshaping::insertElements()
{
    const std::vector<const VersionPart*> wanted = missing();
    const std::vector<VersionPart>& all = m_after.parts;
    for (std::size_t first = 0, end = 0; first < wanted.size(); first = end) {
        const std::size_t size = m_source.sizeAt(m_edit.place);
        const std::optional<PathStep> neighbour = wanted[first] == all.data()
            ? std::nullopt
            : m_source.ids().at(m_edit.place).stepOf((wanted[first] - 1)->id);
        const std::size_t index = neighbour ? std::min(neighbour->index + 1, size) : 0;
        // Only a long run is worth an undo record of the whole array.
        const bool takesAll = index == size && wanted.size() - first > 16;
        for (end = first + 1; end < wanted.size() && wanted[end] == wanted[end - 1] + 1
             && (takesAll || *wanted[end]->value == *wanted[first]->value);)
            ++end;
        insertRun(index, {wanted[first], end - first});
    }
}

/// Moves as few as it can. A setter that sorts has the last word.
void Reshaping::move()
{
    std::vector<Present> parts = present();
    std::vector<std::size_t> ranks;
    ranks.reserve(parts.size());
    for (const Present& part : parts)
        ranks.push_back(static_cast<std::size_t>(m_after.find(part.id) - m_after.parts.data()));
    const std::vector<bool> stays = longestRise(ranks);
    std::set<std::size_t> movers;
    for (std::size_t i = 0; i < ranks.size(); ++i) {
        if (!stays[i])
            movers.insert(ranks[i]);
    }
    const auto indexOf = [&](std::size_t rank) {
        const Id& id = m_after.parts[rank].id;
        if (!isKeyed(type()))
            return m_source.ids().at(m_edit.place).stepOf(id).value_or(PathStep()).index;
        return static_cast<std::size_t>(std::ranges::find(parts, id, &Present::id) - parts.begin());
    };
    for (const std::size_t rank : movers) {
        const std::size_t from = indexOf(rank);
        const std::size_t behind = rank == 0 ? 0 : indexOf(rank - 1) + 1;
        if (const std::size_t to = behind > from ? behind - 1 : behind; to != from)
            operate(moveElement(type().kind(), from, to));
        if (isKeyed(type()) || m_source.hasRunCode()) {
            checkParts();
            parts = present();
        }
    }
}

void Reshaping::checkParts() const
{
    const std::vector<Present> parts = present();
    if (parts.size() != m_after.parts.size()
        || !std::ranges::all_of(parts,
                                [&](const Present& part) { return m_after.find(part.id); })) {
        throw Failure(
            ResultKind::Conflict, pathText(path()),
            "a setter or a hook of the source does not leave it with the draft's elements");
    }
}

/// For a setter or a validator that takes the new size only together with the new values.
bool Reshaping::writeWhole()
{
    if (isKeyed(type()) || !isFlat(*type().elementType()))
        return false;
    const std::vector<Present> parts = present();
    for (std::size_t i = 0; i < m_after.parts.size() && !holdsOnlyScalars(type()); ++i) {
        const Id& id = m_after.parts[i].id;
        if (i < parts.size() ? parts[i].id != id : !isNew(id))
            return false;
    }
    const SourceWriter::Write write = whole();
    if (!m_source.write({&write, 1}).empty() || !m_source.holds(write))
        return false;
    m_source.ids().edit(m_edit.place) = *m_edit.ids;
    return true;
}

Result Reshaping::addAndRemove()
{
    Result failure;
    const auto attempt = [&](FunctionRef<void()> work) {
        if (Result result = guarded(work); !result && failure)
            failure = std::move(result);
    };
    attempt([&] { adoptStrays(); });
    attempt([&] { remove({}); });
    if (isKeyed(type()))
        attempt([&] { rename(); });
    attempt([&] { isKeyed(type()) ? insertEntries() : insertElements(); });
    bool isWritten = false;
    if (!failure && guarded([&] { isWritten = writeWhole(); }) && isWritten)
        return {};
    attempt([&] { checkParts(); });
    return failure;
}

std::vector<Result> Reshaping::finish()
{
    if (Result result = isInShape() ? Result() : addAndRemove(); !result)
        return {std::move(result)};
    std::vector<const VersionPart*> added;
    for (const VersionPart& part : m_after.parts) {
        if (part.key != part.value && isNew(part.id))
            added.push_back(&part);
    }
    // For many, one look at the whole is quicker than one at each.
    bool areRight = false;
    if (added.size() > m_after.parts.size() / 16)
        guarded([&] { areRight = m_source.holds(whole()); });
    std::vector<SourceWriter::Write> values;
    for (std::size_t i = 0; !areRight && i < added.size(); ++i)
        values.push_back(writeOf(*added[i]));
    std::vector<Result> failures = m_source.write(values);

    const auto putInOrder = [&] {
        checkParts();
        if (hasOrder(type()))
            move();
    };
    if (Result result = isInShape() ? Result() : guarded(putInOrder); !result)
        failures.push_back(std::move(result));
    return failures;
}

} // namespace inspeqt::detail
