#include "values/lifetime.h"

#include "types/access.h"
#include "types/foreign.h"
#include "types/reach.h"

#include <mutex>

namespace inspeqt::detail {
namespace {

class Borrow;

/// Every living borrow, under the address of its object and of each of that object's bases.
struct Borrows
{
    struct Entry
    {
        Borrow* borrow;
        const Type* type;
        bool isBase;
    };
    using Map = std::multimap<std::uintptr_t, Entry>;

    std::mutex mutex;
    Map entries;
};

/// Never destroyed, because static objects may hold targets.
Borrows& borrows()
{
    static auto* const instance = new Borrows;
    return *instance;
}

class Borrow final : public Lifetime
{
public:
    explicit Borrow(ObjectRef object)
        : m_tracked(trackedLifetime(object))
    {
        const std::lock_guard lock(borrows().mutex);
        enlist(object.address(), *classOf(object.type()), false);
    }

    ~Borrow() override
    {
        const std::lock_guard lock(borrows().mutex);
        for (const auto& position : m_positions)
            borrows().entries.erase(position);
    }

    bool isAlive() const override { return !m_isForgotten && (!m_tracked || m_tracked->isAlive()); }
    void forget() { m_isForgotten = true; }

private:
    void enlist(void* address, const Type& type, bool isBase)
    {
        m_positions.push_back(borrows().entries.emplace(reinterpret_cast<std::uintptr_t>(address),
                                                        Borrows::Entry{this, &type, isBase}));
        for (const Base& base : TypeData::of(type).bases)
            enlist(base.casts.upcast(address), *base.type, true);
    }

    std::vector<Borrows::Map::iterator> m_positions;
    std::shared_ptr<const Lifetime> m_tracked;
    std::atomic<bool> m_isForgotten = false;
};

/// A struct with one member has that member's address and size, but does not go when it does.
bool wraps(const Type& outer, const Type& inner)
{
    const PropertyList properties = outer.properties();
    return properties.size() == 1
        && (properties[0].type() == inner || wraps(properties[0].type(), inner));
}

} // namespace

std::shared_ptr<const Lifetime> borrowedLifetime(ObjectRef object)
{
    return std::make_shared<Borrow>(object);
}

void forgetBorrowed(ObjectRef object)
{
    // The object may be half destroyed, so nothing is read from it.
    const Type& type = *classOf(object.type());
    const auto start = reinterpret_cast<std::uintptr_t>(object.address());
    const std::uintptr_t end = start + std::max<std::size_t>(type.size(), 1);
    Borrows& all = borrows();
    const std::lock_guard lock(all.mutex);
    for (auto at = all.entries.lower_bound(start); at != all.entries.end() && at->first < end;
         ++at) {
        const Borrows::Entry& entry = at->second;
        const bool isSame = at->first == start && entry.type == &type;
        const bool isInside =
            !entry.isBase && at->first + entry.type->size() <= end && !wraps(*entry.type, type);
        if (isSame || isInside)
            entry.borrow->forget();
    }
}

std::shared_ptr<const Lifetime> pointeeLifetime(ObjectRef pointer)
{
    const ObjectRef pointee = contentOf(pointer);
    return pointee && hasOwnership(*pointer.type(), Ownership::Borrowed) ? borrowedLifetime(pointee)
                                                                         : trackedLifetime(pointee);
}

} // namespace inspeqt::detail
