#include "values/savedkeys.h"

#include "base/failure.h"
#include "types/scalars.h"
#include "types/wrapping.h"
#include "values/children.h"
#include "values/text/valuetext.h"

#include <unordered_set>

namespace inspeqt::detail {
namespace {

constexpr const char* collision =
    "it cannot be saved: two of its keys differ only in what a file does not hold";

/// A captured key has a copy of itself, with the members that are not reflected.
void dropCopies(ValueTree& key)
{
    if (key.form != TreeForm::Scalar)
        key.value = {};
    for (ValueTree& part : key.children)
        dropCopies(part);
}

Value keyAsLoaded(ValueTree key)
{
    dropCopies(key);
    try {
        return makeKey(key);
    } catch (const Failure& failure) {
        throw Failure(failure.kind(), std::string("it cannot be saved: ") + failure.what());
    }
}

/// A copy keeps the container's comparison, which a new one may lack.
Value emptyLike(ObjectRef container)
{
    Value empty = Value::copyOf(container);
    if (!empty.isValid())
        return Value(*container.type());
    const MapOps& map = *shapeOf(*container.type()).map;
    map.forEach(container.address(), nullptr, [&](const void* key, const void*) {
        map.erase(empty.ref().address(), key);
        return true;
    });
    return empty;
}

/// Whether the container takes two of the keys for the same.
bool haveEquals(ObjectRef container, std::vector<Value> keys)
{
    const MapOps& map = *shapeOf(*container.type()).map;
    std::unordered_set<const void*> found;
    for (const Value& key : keys)
        found.insert(map.find(container.address(), key.ref().address()));
    if (found.size() == keys.size() && !found.contains(nullptr))
        return false;
    Value trial = map.insert && map.erase ? emptyLike(container) : Value();
    if (!trial.isValid())
        return false;
    for (Value& key : keys) {
        if (map.find(trial.ref().address(), key.ref().address()))
            return true;
        map.insert(trial.ref().address(), key.ref().address());
    }
    return false;
}

} // namespace

void checkSavedKeys(ObjectRef container, const ValueTree& entries)
{
    const Type& type = *container.type()->keyType();
    if (type == typeOf<std::string>() || (type.kind() == TypeKind::Integer && !wrappedType(type)))
        return;
    const TreeChildren children(entries);
    std::unordered_set<std::string> texts;
    std::vector<Value> keys;
    for (std::size_t i = 0; i < children.size(); ++i) {
        const ValueTree& key = children.key(i);
        const std::string text = treeText(key);
        keys.push_back(type.kind() == TypeKind::String ? makeString(type, text) : keyAsLoaded(key));
        if (!texts.insert(text).second)
            throw Failure(collision);
    }
    if (keys.size() > 1 && haveEquals(container, std::move(keys)))
        throw Failure(collision);
}

} // namespace inspeqt::detail
