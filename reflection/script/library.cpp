// The built-in functions. They are custom thunks on the public API, as a user's own would be.

#include "base/failure.h"
#include "expression/operand.h"
#include "script/functiondata.h"
#include "types/editbudget.h"

#include <inspeqt/functionbuilder.h>
#include <inspeqt/instancedstruct.h>
#include <inspeqt/runtimetype.h>
#include <inspeqt/scripthelpers.h>

namespace inspeqt {
namespace {

using detail::addBuiltIn;
using Index = std::int64_t;
/// A dependent parameter that is declared as a container has elements of the wildcard's type.
using AnyArray = std::vector<int>;
using AnySet = std::set<int>;

/// The argument may be a part of the container that is about to change.
Value copyOf(ObjectRef value)
{
    Value copy = Value::copyOf(value);
    if (!copy.isValid())
        throw detail::Failure("a " + value.type()->name() + " cannot be copied");
    return copy;
}

IQ_DEFINE_FUNCTION(execLength)
{
    IQ_GET_WILDCARD(value);
    IQ_FINISH;
    // The language has a `length` of its own, for `items.size()`, and the two must agree.
    IQ_RESULT(Index) = static_cast<Index>(detail::Operand::of(value).length());
}

IQ_DEFINE_FUNCTION(execArrayAdd)
{
    IQ_GET_HANDLE(array);
    IQ_GET_WILDCARD(item);
    IQ_FINISH;
    detail::EditBudget::check(detail::footprintOf(item));
    IQ_RESULT(Index) = static_cast<Index>(array.size());
    frame.check(array.append(copyOf(item)));
}

IQ_DEFINE_FUNCTION(execArrayFind)
{
    IQ_GET_WILDCARD(array);
    IQ_GET_WILDCARD(item);
    IQ_FINISH;
    const ScriptArrayHelper elements = ScriptArrayHelper::fromValue(array);
    const Value wanted = copyOf(item);
    const std::size_t size = elements.size();
    std::size_t index = 0;
    while (index < size && elements.value(index) != wanted)
        ++index;
    IQ_RESULT(Index) = index < size ? static_cast<Index>(index) : -1;
}

IQ_DEFINE_FUNCTION(execArrayRemove)
{
    IQ_GET_HANDLE(array);
    IQ_GET(Index, index);
    IQ_FINISH;
    if (index < 0)
        frame.fail("an index counts from 0, and is not " + std::to_string(index));
    else
        frame.check(array.remove(static_cast<std::size_t>(index)));
}

IQ_DEFINE_FUNCTION(execMapAdd)
{
    IQ_GET_HANDLE(map);
    IQ_GET_WILDCARD(key);
    IQ_GET_WILDCARD(value);
    IQ_FINISH;
    detail::EditBudget::check(detail::footprintOf(value));
    const std::string keyText = copyOf(key).text();
    const PropertyHandle entry = map.entry(keyText);
    frame.check(entry.isValid() ? entry.setValue(copyOf(value))
                                : map.insertKey(keyText, copyOf(value)));
}

IQ_DEFINE_FUNCTION(execMapFind)
{
    IQ_GET_WILDCARD(map);
    IQ_GET_WILDCARD(key);
    IQ_GET_HANDLE(value);
    IQ_FINISH;
    Value found = ScriptMapHelper::fromValue(map).value(key);
    if (!frame.mostRecentProperty())
        IQ_RESULT(Value) = std::move(found);
    else
        IQ_RESULT(Value) = Value::of(found.isValid() && frame.check(value.setValue(found)));
}

/// Replaces what an array holds. False if it cannot.
bool fill(ObjectRef array, const std::vector<Value>& values)
{
    ScriptArrayHelper elements = ScriptArrayHelper::fromValue(array);
    bool isFilled = elements.size() == values.size() || elements.resize(values.size());
    for (std::size_t i = 0; isFilled && i < values.size(); ++i)
        isFilled = elements.setValue(i, values[i].ref());
    return isFilled;
}

IQ_DEFINE_FUNCTION(execMapKeys)
{
    IQ_GET_WILDCARD(map);
    IQ_GET_WILDCARD(keys);
    IQ_FINISH;
    const std::vector<Value> found = ScriptMapHelper::fromValue(map).keys();
    Value& returned = IQ_RESULT(Value) = Value(arrayOf(*map.type()->keyType()));
    if (!fill(returned.ref(), found) || (keys && !fill(keys, found)))
        frame.fail("the array cannot take " + std::to_string(found.size()) + " keys");
}

/// For maps and sets.
IQ_DEFINE_FUNCTION(execRemoveKey)
{
    IQ_GET_HANDLE(container);
    IQ_GET_WILDCARD(key);
    IQ_FINISH;
    const std::string keyText = copyOf(key).text();
    IQ_RESULT(bool) =
        container.entry(keyText).isValid() && frame.check(container.removeKey(keyText));
}

IQ_DEFINE_FUNCTION(execSetAdd)
{
    IQ_GET_HANDLE(set);
    IQ_GET_WILDCARD(item);
    IQ_FINISH;
    const std::string itemText = copyOf(item).text();
    IQ_RESULT(bool) = !set.entry(itemText).isValid() && frame.check(set.insertKey(itemText));
}

IQ_DEFINE_FUNCTION(execSetContains)
{
    IQ_GET_WILDCARD(set);
    IQ_GET_WILDCARD(item);
    IQ_FINISH;
    IQ_RESULT(bool) = ScriptSetHelper::fromValue(set).contains(item);
}

IQ_DEFINE_FUNCTION(execSetUnion)
{
    IQ_GET_WILDCARD(a);
    IQ_GET_WILDCARD(b);
    IQ_GET_WILDCARD(result);
    IQ_FINISH;
    Value& both = IQ_RESULT(Value) = copyOf(a);
    ScriptSetHelper all = ScriptSetHelper::fromValue(both.ref());
    for (const Value& element : ScriptSetHelper::fromValue(b).elements())
        all.addElement(element.ref());
    if (!result)
        return;
    ScriptSetHelper out = ScriptSetHelper::fromValue(result);
    out.clear();
    for (const Value& element : all.elements())
        out.addElement(element.ref());
}

IQ_DEFINE_FUNCTION(execMakeInstancedStruct)
{
    IQ_GET_WILDCARD(value);
    IQ_FINISH;
    if (value.type()->kind() == TypeKind::Struct)
        IQ_RESULT(InstancedStruct) = InstancedStruct(copyOf(value.mostDerived()));
    else
        frame.fail("value takes a reflected struct, not " + value.type()->name());
}

void addArrayFunctions()
{
    const std::string item =
        "ArrayParm = array, ArrayTypeDependentParams = item, AutoCreateRefTerm = item";
    addBuiltIn<Index(Wildcard&, const Wildcard&)>("arrayAdd", &execArrayAdd, {"array", "item"},
                                                  item, "Appends the item, and returns its index.");
    addBuiltIn<Index(const Wildcard&, const Wildcard&)>(
        "arrayFind", &execArrayFind, {"array", "item"}, item + ", Pure",
        "The index of the first element that equals the item, or -1.");
    addBuiltIn<void(Wildcard&, Index)>("arrayRemove", &execArrayRemove, {"array", "index"},
                                       "ArrayParm = array", "Removes the element at the index.");
}

void addMapFunctions()
{
    const std::string key = "MapParam = map, MapKeyParam = key, ";
    addBuiltIn<void(Wildcard&, const Wildcard&, const Wildcard&)>(
        "mapAdd", &execMapAdd, {"map", "key", "value"},
        key + R"(MapValueParam = value, AutoCreateRefTerm = "key, value")",
        "Adds the key, or overwrites its value.");
    addBuiltIn<Value(const Wildcard&, const Wildcard&, Wildcard&)>(
        "mapFind", &execMapFind, {"map", "key", "[value]"},
        key + "MapValueParam = value, AutoCreateRefTerm = key, Pure",
        "The key's value, or None. Given a place for the value, whether the key was found.");
    addBuiltIn<Value(const Wildcard&, AnyArray&)>(
        "mapKeys", &execMapKeys, {"map", "[keys]"}, "MapParam = map, MapKeyParam = keys, Pure",
        "The keys as an array, which can also be stored.");
    addBuiltIn<bool(Wildcard&, const Wildcard&)>(
        "mapRemove", &execRemoveKey, {"map", "key"}, key + "AutoCreateRefTerm = key",
        "Removes the key, and returns whether it was there.");
}

void addSetFunctions()
{
    const std::string item = R"(SetParam = "set|item", AutoCreateRefTerm = item)";
    addBuiltIn<bool(Wildcard&, const Wildcard&)>("setAdd", &execSetAdd, {"set", "item"}, item,
                                                 "Adds the item, and returns whether it was new.");
    addBuiltIn<bool(const Wildcard&, const Wildcard&)>("setContains", &execSetContains,
                                                       {"set", "item"}, item + ", Pure",
                                                       "Whether the set has the item.");
    addBuiltIn<bool(Wildcard&, const Wildcard&)>(
        "setRemove", &execRemoveKey, {"set", "item"}, item,
        "Removes the item, and returns whether it was there.");
    addBuiltIn<Value(const Wildcard&, const AnySet&, AnySet&)>(
        "setUnion", &execSetUnion, {"a", "b", "[result]"},
        R"(SetParam = "a|b|result", AutoCreateRefTerm = b, Pure)",
        "The elements of both sets, which can also be stored.");
}

} // namespace

void detail::registerLibrary()
{
    const std::string value = "CustomStructureParam = value, AutoCreateRefTerm = value, Pure";
    addBuiltIn<Index(const Wildcard&)>(
        "length", &execLength, {"value"}, value,
        "The elements of a container, or the characters of a string.");
    addBuiltIn<InstancedStruct(const Wildcard&)>("makeInstancedStruct", &execMakeInstancedStruct,
                                                 {"value"}, value,
                                                 "An InstancedStruct with a copy of the struct.");
    addArrayFunctions();
    addMapFunctions();
    addSetFunctions();
}

} // namespace inspeqt
