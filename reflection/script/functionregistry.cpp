// Which functions each type has, and which are global.

#include "base/scopedvalue.h"
#include "script/functiondata.h"
#include "script/scriptmachine.h"
#include "types/registry.h"
#include "types/specifierkeys.h"

#include <algorithm>

namespace inspeqt {
namespace detail {
namespace {

/// A type's functions with its bases'. Another thread may be reading one, so none is freed.
struct Table
{
    const Function* find(std::string_view name) const
    {
        // Comparing a few names costs less than hashing one.
        if (byName.size() > 16) {
            const auto found = byName.find(name);
            return found == byName.end() ? nullptr : found->second;
        }
        for (const Function* function : all) {
            if (FunctionData::of(*function).name == name)
                return function;
        }
        return nullptr;
    }

    Functions all;
    std::unordered_map<std::string_view, const Function*> byName;
};

struct Entry
{
    Functions own;
    Functions foreign;
    std::function<Functions()> makeForeign;
    const Table* table = nullptr;
    std::uint64_t generation = 0;
};

struct Global
{
    const Function* function = nullptr;
    /// False while its module is unregistered.
    bool isLive = true;
};

struct FunctionRegistry
{
    std::unordered_map<const Type*, Entry> types;
    std::deque<Table> tables;
    /// The last live one of each name counts.
    std::map<std::string, std::list<Global>, std::less<>> globals;
};

/// It shares the lock of the types' registry.
FunctionRegistry& functionRegistry()
{
    static auto* const instance = new FunctionRegistry;
    return *instance;
}

std::atomic<std::uint64_t> ownGeneration = 0;
thread_local bool isRegisteringLibrary = false;

[[maybe_unused]] const bool isAnnounced = (Machine::setPureCaller(&callPure), true);

void requireLibrary()
{
    if (isRegisteringLibrary)
        return;
    [[maybe_unused]] static const bool isRegistered = [] {
        const ScopedValue registering(isRegisteringLibrary, true);
        registerLibrary();
        return true;
    }();
}

void collectFunctions(const Type& type, Functions& list)
{
    for (const Base& base : std::vector(TypeData::of(type).bases))
        collectFunctions(*base.type, list);
    const auto found = functionRegistry().types.find(&type);
    if (found == functionRegistry().types.end())
        return;
    Entry& entry = found->second;
    if (const auto make = std::exchange(entry.makeForeign, nullptr))
        entry.foreign = make();
    for (const Functions* functions : {&entry.foreign, &entry.own}) {
        for (const Function* function : *functions) {
            const auto hidden = std::ranges::find(list, function->name(), &Function::name);
            if (hidden == list.end())
                list.push_back(function);
            else if (!(*hidden)->declaringType()->inherits(type)
                     || (*hidden)->declaringType() == &type)
                *hidden = function;
        }
    }
}

const Table& currentTable(const Type& type, std::uint64_t generation)
{
    const auto lock = lockRegistry();
    Entry& entry = functionRegistry().types[&type];
    if (entry.table && entry.generation == generation)
        return *entry.table;
    Functions all;
    collectFunctions(type, all);
    entry.generation = generation;
    if (!entry.table || entry.table->all != all) {
        Table& table = functionRegistry().tables.emplace_back();
        table.all = std::move(all);
        for (const Function* function : table.all)
            table.byName.emplace(function->name(), function);
        entry.table = &table;
    }
    return *entry.table;
}

const Table& tableOf(const Type& type)
{
    struct Recent
    {
        const Type* type = nullptr;
        const Table* table = nullptr;
        std::uint64_t generation = 0;
    };
    thread_local Recent recent;
    const std::uint64_t generation = registryGeneration() + ownGeneration;
    if (const Type* owner = classOf(&type); recent.type != owner || recent.generation != generation)
        recent = {owner, &currentTable(*owner, generation), generation};
    return *recent.table;
}

const Function* lastLive(const std::list<Global>& versions)
{
    const auto found = std::find_if(versions.rbegin(), versions.rend(),
                                    [](const Global& global) { return global.isLive; });
    return found == versions.rend() ? nullptr : found->function;
}

} // namespace

void addFunctions(const Type& type, const Functions& functions)
{
    {
        const auto lock = lockRegistry();
        Functions& own = functionRegistry().types[&type].own;
        if (!own.empty())
            return;
        own = functions;
        ++ownGeneration;
    }
    for (const Function* function : functions) {
        if (function->isStatic() && type.metadata().flag(keys::FunctionLibrary))
            addGlobalFunction(*function);
    }
}

void addForeignFunctions(const Type& type, std::function<Functions()> make)
{
    const auto lock = lockRegistry();
    functionRegistry().types[&type].makeForeign = std::move(make);
    ++ownGeneration;
}

void addGlobalFunction(const Function& function)
{
    requireLibrary();
    const auto lock = lockRegistry();
    Global& global = functionRegistry().globals[function.name()].emplace_back(Global{&function});
    if (!isRegisteringLibrary) {
        addModuleListener([&global](bool isRegistered) {
            const auto inner = lockRegistry();
            global.isLive = isRegistered;
        });
    }
}

} // namespace detail

std::vector<const Function*> Type::functions() const
{
    return detail::tableOf(*this).all;
}

const Function* Type::findFunction(std::string_view name) const
{
    return detail::tableOf(*this).find(name);
}

const Function* findFunction(std::string_view name)
{
    detail::requireLibrary();
    const auto lock = detail::lockRegistry();
    const auto& globals = detail::functionRegistry().globals;
    if (const auto found = globals.find(name); found != globals.end())
        return detail::lastLive(found->second);
    const std::size_t split = name.rfind("::");
    const Type* type = split == std::string_view::npos ? nullptr : findType(name.substr(0, split));
    const Function* function = type ? type->findFunction(name.substr(split + 2)) : nullptr;
    return function && function->isStatic() ? function : nullptr;
}

std::vector<const Function*> detail::globalFunctions()
{
    detail::requireLibrary();
    const auto lock = detail::lockRegistry();
    detail::Functions functions;
    for (const auto& entry : detail::functionRegistry().globals) {
        if (const Function* function = detail::lastLive(entry.second))
            functions.push_back(function);
    }
    return functions;
}

} // namespace inspeqt
