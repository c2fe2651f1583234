#include "values/objectgraph.h"

#include "base/failure.h"
#include "base/scopedvalue.h"
#include "types/access.h"
#include "types/copy.h"
#include "types/reach.h"
#include "types/specifierkeys.h"
#include "values/children.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

/// Visits every value of a wanted type that a root owns and that has an address of its own.
struct OwnedWalk
{
    /// The flag tells that the value is held directly by a shared pointer.
    using Visitor = FunctionRef<void(ObjectRef, const Path&, bool isShared)>;

    void run(const Root& root)
    {
        shared.emplace(root.object.address(), root.object.type());
        enter(root.object, false, false);
        while (!later.empty()) {
            const ObjectRef pointer = later.front().first;
            path = std::move(later.front().second);
            later.pop_front();
            enterContent(pointer, false);
        }
    }

    bool leadsToWanted(const Type& type)
    {
        const auto [known, isNew] = leads.try_emplace(&type);
        if (isNew)
            known->second = mayOwn(type, isWanted);
        return known->second;
    }

    void enterAt(PathStep step, ObjectRef value, bool isInstanced, bool isShared = false)
    {
        if (path.size() > 2 * maxDepth)
            throw Failure(ResultKind::TooLarge,
                          "the object nests more than " + std::to_string(maxDepth)
                              + " levels deep");
        path.push_back(std::move(step));
        enter(value, isInstanced, isShared);
        path.pop_back();
    }

    void enter(ObjectRef value, bool isInstanced, bool isShared)
    {
        const Type& type = *value.type();
        if (isProxy(type))
            return;
        if (isWanted(type))
            visit(value, path, isShared);
        if (isDynamic(type) && type.kind() != TypeKind::Struct)
            return;
        const ScopedValue allocated(isAllocated, isAllocated && type.kind() == TypeKind::Struct);
        if (hasChildrenToEnter(type))
            enterChildren(value, isInstanced);
        else if (hasOwnership(type, Ownership::Shared) && !isInstanced)
            later.emplace_back(value, path);
        else if (isHolder(type) && (!isReference(type) || hasOwnership(type, Ownership::Shared)))
            enterContent(value, isInstanced);
    }

    bool hasChildrenToEnter(const Type& type)
    {
        if (type.kind() == TypeKind::Array)
            return shapeOf(type).array->at && leadsToWanted(*type.elementType());
        return type.kind() == TypeKind::Struct
            || (type.kind() == TypeKind::Map && leadsToWanted(*type.valueType()));
    }

    void enterChildren(ObjectRef value, bool isInstanced)
    {
        const auto includes = [this](const Property& property) {
            const PropertyData& data = PropertyData::of(property);
            const bool isSaved = !data.isTransient && data.isWritable();
            return (data.hasAddress() || data.hooks.getReference) && leadsToWanted(property.type())
                && (isSaved || scope != ObjectGraph::Scope::Saved);
        };
        visitChildren(value, AccessMode::Field, includes, [&](const ObjectChild& child) {
            enterAt(child.step(), child.value,
                    child.property ? child.property->metadata().flag(keys::Instanced)
                                   : isInstanced);
            return true;
        });
    }

    void enterContent(ObjectRef holder, bool isInstanced)
    {
        const ObjectRef content = contentOf(holder);
        const bool isShared = isReference(*holder.type());
        const ScopedValue allocated(isAllocated, holder.type()->kind() == TypeKind::Pointer);
        if (content && (!isShared || shared.emplace(content.address(), content.type()).second))
            enterAt(PathStep::contents(), content, isInstanced, isShared);
    }

    ObjectGraph::Scope scope;
    FunctionRef<bool(const Type&)> isWanted;
    Visitor visit;
    Path path = {};
    /// Whether the value that is being visited is a pointee, or a member of one at any depth.
    bool isAllocated = false;
    std::unordered_map<const Type*, bool> leads = {};
    std::set<std::pair<const void*, const Type*>> shared = {};
    std::deque<std::pair<ObjectRef, Path>> later = {};
};

} // namespace

ObjectGraph::ObjectGraph(const Root& root, Scope scope)
    : m_root(root)
    , m_scope(scope)
{
}

const Root& ObjectGraph::root()
{
    if (!std::exchange(m_isWidened, true))
        m_root = m_root.widened();
    return m_root;
}

void ObjectGraph::findPointers()
{
    if (std::exchange(m_hasLooked, true))
        return;
    const auto isWanted = [](const Type& type) {
        return isReference(type) || (isKeyed(type) && isReference(*type.keyType()));
    };
    const auto notePointer = [this](ObjectRef pointer, const Path& path, Slot kind) {
        const ObjectRef pointee = contentOf(pointer);
        if (!pointee)
            return;
        const Place place(pointee.address(), pointee.type());
        m_homes.try_emplace(place);
        const bool isWeak = hasOwnership(*pointer.type(), Ownership::Weak);
        if (hasOwnership(*pointer.type(), Ownership::Borrowed) || (isWeak && kind == Slot::Value))
            m_watchers.push_back({kind, {path, {}, pointerAddress(pointer), isWeak}, place});
    };
    const auto note = [&](ObjectRef value, const Path& path, bool) {
        if (!isKeyed(*value.type()))
            return notePointer(value, path, Slot::Value);
        visitChildren(value, [&](const ObjectChild& entry) {
            notePointer(entry.key, path, Slot::Key);
            return true;
        });
    };
    OwnedWalk{m_scope, isWanted, note}.run(root());
    findHomes();
}

void ObjectGraph::findHomes()
{
    std::set<const Type*> types;
    for (const auto& [place, home] : m_homes) {
        if (!home)
            types.insert(place.second);
    }
    const auto isWanted = [&](const Type& type) {
        return std::ranges::any_of(types, [&](const Type* base) { return type.inherits(*base); });
    };
    std::optional<OwnedWalk> search;
    const auto note = [&](ObjectRef value, const Path& path, bool) {
        for (const Type* type : types) {
            const auto found = m_homes.find({upcast(value.address(), *value.type(), *type), type});
            if (found == m_homes.end() || found->second)
                continue;
            found->second = path;
            if (search->isAllocated)
                m_allocated.insert(found->first);
        }
    };
    if (!types.empty())
        search.emplace(OwnedWalk{m_scope, isWanted, note}).run(root());
}

void ObjectGraph::indexAll(const Type& type)
{
    const auto isWanted = [&](const Type& other) { return other.inherits(type); };
    const auto note = [&](ObjectRef value, const Path& path, bool) {
        std::optional<Path>& home = m_homes[{upcast(value.address(), *value.type(), type), &type}];
        if (!home)
            home = path;
    };
    if (m_indexed.insert(&type).second)
        OwnedWalk{m_scope, isWanted, note}.run(root());
}

const Path* ObjectGraph::homeOf(ObjectRef pointee)
{
    findPointers();
    const Type& type = declaredTypeOf(*pointee.type());
    const auto [found, isNew] = m_homes.try_emplace({pointee.address(), &type});
    // What no pointer of the root leads to takes a search. If there are many, an index is cheaper.
    constexpr int mostSearches = 3;
    if (isNew && ++m_searches <= mostSearches)
        findHomes();
    else if (isNew)
        indexAll(type);
    return found->second ? &*found->second : nullptr;
}

bool ObjectGraph::owns(ObjectRef object)
{
    indexAll(*object.type());
    const auto found = m_homes.find({object.address(), object.type()});
    return found != m_homes.end() && found->second;
}

const std::vector<ObjectGraph::Watcher>& ObjectGraph::watchers()
{
    const auto watches = [](const Type& type) {
        return hasOwnership(type, Ownership::Borrowed) || hasOwnership(type, Ownership::Weak);
    };
    if (m_hasLooked || mayOwn(*root().object.type(), watches))
        findPointers();
    return m_watchers;
}

std::vector<Link> ObjectGraph::links(Slot kind)
{
    std::vector<Link> found;
    for (const auto& [itsKind, link, place] : watchers()) {
        const std::optional<Path>& home = m_homes.at(place);
        if (!home || itsKind != kind)
            continue;
        found.push_back(link);
        found.back().target = *home;
        if (m_allocated.contains(place))
            found.back().allocated = {place.first, *place.second};
    }
    return found;
}

std::vector<OutsidePointer> ObjectGraph::outsidePointers()
{
    std::vector<OutsidePointer> found;
    for (const auto& [kind, link, place] : watchers()) {
        if (!link.isWeak && !m_homes.at(place))
            found.push_back({link.slot, kind == Slot::Key, {place.first, *place.second}});
    }
    return found;
}

std::vector<Path> ObjectGraph::candidates(const Type& pointer, std::size_t limit) const
{
    std::vector<Path> paths;
    const bool needsOwner = !hasOwnership(pointer, Ownership::Borrowed);
    const auto isWanted = [&](const Type& type) { return type.inherits(*pointer.elementType()); };
    const auto note = [&](ObjectRef, const Path& path, bool isShared) {
        if (paths.size() < limit && (isShared || !needsOwner))
            paths.push_back(path);
    };
    OwnedWalk{m_scope, isWanted, note}.run(m_root.widened());
    return paths;
}

Path homePath(const Root& root, const ResolvedPath& resolved, std::size_t length)
{
    const std::span<const PathStep> steps = std::span(resolved.path).first(length);
    std::size_t level = length;
    while (level > 0 && !isReference(*resolved.levels[level - 1].value.type()))
        --level;
    ObjectGraph graph(root);
    const Path* home = level > 0 ? graph.homeOf(resolved.levels[level].value) : nullptr;
    if (!home
        || !isSameType(walk(root.widened(), *home, AccessMode::Field).value().type(),
                       resolved.levels[level].value.type()))
        return {steps.begin(), steps.end()};
    return withSteps(*home, steps.subspan(level));
}

Pointee findPointee(const Root& root, const Path& path, const Type& pointer)
{
    ResolvedPath resolved;
    try {
        resolved = walk(root.widened(), path, AccessMode::Field);
    } catch (const Failure& failure) {
        throw Failure(failure.kind(),
                      "it cannot point at " + failure.path() + ": " + failure.what());
    }
    const std::size_t first = resolved.levels.size() - 1;
    // The last holder may be a pointer that is about to be mended, so it is entered only if need
    // be.
    if (!resolved.value().castTo(*pointer.elementType()))
        walkIntoContents(resolved);
    for (std::size_t i = first; i < resolved.levels.size(); ++i) {
        Pointee found{resolved.levels[i].value.castTo(*pointer.elementType()), {}, {}};
        if (!found.object || resolved.levels[i].isTemporary)
            continue;
        for (std::size_t outer = i; outer-- > 0 && !found.owner;) {
            const ObjectRef holder = resolved.levels[outer].value;
            if (isHolder(*holder.type()) && shapeOf(*holder.type()).holder->share)
                found.owner = shapeOf(*holder.type()).holder->share(holder.address());
        }
        if (!found.owner)
            found.owner = root.owner;
        if (i > 0 && !resolved.levels[i - 1].isTemporary
            && isReference(*resolved.levels[i - 1].value.type()))
            found.holder = resolved.levels[i - 1].value;
        return found;
    }
    const std::string name = path.empty() ? "the object itself" : pathText(path);
    throw Failure("it cannot point at " + name + ", which holds no "
                  + pointer.elementType()->name());
}

const void* pointerAddress(ObjectRef pointer)
{
    return shapeOf(*pointer.type()).holder->get(pointer.address());
}

bool setPointee(ObjectRef pointer, const Pointee& pointee)
{
    const Type& type = *pointer.type();
    const HolderOps& ops = *shapeOf(type).holder;
    if (pointerAddress(pointer) == pointee.object.address())
        return false;
    if (pointee.object.isConst() && !ops.holdsConst)
        throw Failure("it cannot point at a const object");
    if (!pointee.object && ops.reset)
        ops.reset(pointer.address());
    else if (ops.ownership == Ownership::Borrowed)
        ops.point(pointer.address(), pointee.object.address());
    else if (pointee.holder.type() == &type)
        assignValue(type, pointer.address(), pointee.holder.address());
    else if (ops.alias && pointee.owner)
        ops.alias(pointer.address(), pointee.object.address(), pointee.owner);
    else
        throw Failure("a " + type.name() + " can only point at what a shared pointer owns");
    return true;
}

} // namespace inspeqt::detail
