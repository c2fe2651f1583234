#include "formats/json/jsontypes.h"

#include "base/failure.h"
#include "values/text/scalartext.h"
#include "values/text/spellednumber.h"
#include "values/untypedaccess.h"

#include <array>

namespace inspeqt::detail {

namespace {

using Content = decltype(JsonItem::content);
constexpr std::size_t kindCount = std::variant_size_v<Content>;

constexpr StringOps keyOps{
    [](const void* value, std::string&) -> std::string_view { return as<JsonKey>(value).name; },
    [](void* value, std::string_view text) {
        if (!canJsonHold(text))
            throw Failure("JSON cannot hold a key that is not UTF-8");
        as<JsonKey>(value).name = text;
    }};

constexpr ArrayOps makeArrayOps()
{
    ArrayOps ops;
    ops.size = [](const void* array) { return as<JsonArray>(array).size(); };
    ops.at = [](const void* array, std::size_t index, ArrayCursor*) -> const void* {
        return &as<JsonArray>(array).at(index).value;
    };
    ops.mutableAt = [](void* array, std::size_t index, ArrayCursor*) -> void* {
        return &as<JsonArray>(array).change(index).value;
    };
    ops.insert = [](void* array, std::size_t index) { as<JsonArray>(array).insert(index, {}); };
    ops.erase = [](void* array, std::size_t index, std::size_t count) {
        as<JsonArray>(array).erase(index, count);
    };
    ops.transfer = [](void* from, std::size_t index, std::size_t count, void* to,
                      std::size_t position) {
        as<JsonArray>(from).transfer(index, count, as<JsonArray>(to), position);
    };
    ops.move = [](void* array, std::size_t from, std::size_t to) {
        as<JsonArray>(array).move(from, to);
    };
    return ops;
}

/// Returns the member's position: the object's size if it has no such key, and 0 for a null key.
std::size_t positionOf(const void* map, const void* key)
{
    const auto& object = as<JsonObject>(map);
    return key ? object.find(as<JsonKey>(key).name).value_or(object.size()) : 0;
}

void transferMember(void* from, const void* key, void* to, void* newKey)
{
    auto& object = as<JsonObject>(from);
    const std::size_t position = positionOf(from, key);
    if (position == object.size())
        return;
    if (newKey)
        object.rename(position, std::move(as<JsonKey>(newKey).name));
    if (from != to)
        object.transfer(position, 1, as<JsonObject>(to), as<JsonObject>(to).size());
}

constexpr MapOps makeObjectOps()
{
    MapOps ops;
    ops.size = [](const void* map) { return as<JsonObject>(map).size(); };
    ops.find = [](const void* map, const void* key) -> const void* {
        const auto position = as<JsonObject>(map).find(as<JsonKey>(key).name);
        return position ? &as<JsonObject>(map).at(*position).value : nullptr;
    };
    ops.mutableFind = [](void* map, const void* key) -> void* {
        const auto position = as<JsonObject>(map).find(as<JsonKey>(key).name);
        return position ? &as<JsonObject>(map).change(*position).value : nullptr;
    };
    ops.forEach = [](const void* map, const void* first, MapOps::Visitor visit) {
        const auto& object = as<JsonObject>(map);
        std::size_t position = positionOf(map, first);
        while (position < object.size()
               && visit(&object.at(position).key, &object.at(position).value))
            ++position;
    };
    ops.entryAt = [](const void* map, std::size_t position) {
        const JsonSlot& member = as<JsonObject>(map).at(position);
        return std::pair<const void*, const void*>(&member.key, &member.value);
    };
    ops.copyKey = [](void* storage, const void* key) { ::new (storage) JsonKey(as<JsonKey>(key)); };
    ops.insert = [](void* map, void* key) {
        as<JsonObject>(map).append({std::move(as<JsonKey>(key)), {}, {}});
    };
    ops.erase = [](void* map, const void* key) {
        if (const auto position = as<JsonObject>(map).find(as<JsonKey>(key).name))
            as<JsonObject>(map).erase(*position, 1);
    };
    ops.transfer = transferMember;
    ops.positionOf = positionOf;
    ops.move = [](void* map, std::size_t from, std::size_t to) {
        as<JsonObject>(map).move(from, to);
    };
    return ops;
}

template <std::size_t... Kinds>
void emplaceKind(Content& content, std::size_t kind, std::index_sequence<Kinds...>)
{
    ((kind == Kinds ? void(content.emplace<Kinds>()) : void()), ...);
}

constexpr HolderOps makeItemOps()
{
    HolderOps ops;
    ops.get = [](const void* item) {
        return std::visit([](const auto& held) -> const void* { return &held; },
                          as<JsonItem>(item).content);
    };
    ops.index = [](const void* item) { return as<JsonItem>(item).content.index(); };
    ops.emplace = [](void* item, std::size_t kind) {
        emplaceKind(as<JsonItem>(item).content, kind, std::make_index_sequence<kindCount>());
        return true;
    };
    return ops;
}

constexpr ArrayOps arrayOps = makeArrayOps();
constexpr MapOps objectOps = makeObjectOps();
constexpr HolderOps itemOps = makeItemOps();

template <class T>
constexpr Lifecycle makeJsonLifecycle()
{
    Lifecycle ops;
    ops.construct = [](void* storage) { ::new (storage) T(); };
    ops.destroy = [](void* value) { std::destroy_at(static_cast<T*>(value)); };
    ops.moveConstruct = [](void* to, void* from) { ::new (to) T(std::move(as<T>(from))); };
    if constexpr (std::is_same_v<T, JsonKey>) {
        ops.copyConstruct = [](void* to, const void* from) { ::new (to) T(as<T>(from)); };
        ops.copyAssign = [](void* to, const void* from) { as<T>(to) = as<T>(from); };
    }
    return ops;
}

template <class T>
TypeData& makeType(const char* name, TypeKind kind, FunctionRef<void(Shape&)> describe)
{
    static constexpr Lifecycle lifecycle = makeJsonLifecycle<T>();
    Shape shape;
    shape.pointerType = &typeid(T*);
    shape.kind = kind;
    shape.size = sizeof(T);
    shape.alignment = alignof(T);
    shape.lifecycle = &lifecycle;
    describe(shape);
    TypeData& data = TypeData::edit(intern(shape));
    data.name = name;
    data.isUntyped = true;
    data.hasNullDefault = true;
    return data;
}

bool visitTextsIn(JsonView value, JsonKind container, TextVisitor visit)
{
    if (container == JsonKind::Object && !visit(value.name()))
        return false;
    if (!isContainerKind(value.kind()))
        return value.kind() == JsonKind::String ? visit(value.string()) : visit(value.spelling());
    for (const JsonView child : value) {
        if (!visitTextsIn(child, value.kind(), visit))
            return false;
    }
    return true;
}

void visitTexts(ObjectRef container, std::size_t first, std::size_t count, TextVisitor visit)
{
    const JsonKind kind = isKeyed(*container.type()) ? JsonKind::Object : JsonKind::Array;
    const JsonContainer* children = JsonView::of(container).container();
    for (std::size_t i = first; i < children->size() && i - first < count; ++i) {
        if (!visitTextsIn(JsonView::childOf(*children, i), kind, visit))
            return;
    }
}

struct Types
{
    Types()
    {
        // The item and its containers name each other, so it starts as an incomplete type.
        Shape incomplete;
        incomplete.pointerType = &typeid(JsonItem*);
        item = &intern(incomplete);

        const TypeData& key = makeType<JsonKey>("key", TypeKind::String,
                                                [](Shape& shape) { shape.string = &keyOps; });
        TypeData& array = makeType<JsonArray>("array", TypeKind::Array, [&](Shape& shape) {
            shape.array = &arrayOps;
            shape.element = item;
        });
        TypeData& object = makeType<JsonObject>("object", TypeKind::Map, [&](Shape& shape) {
            shape.map = &objectOps;
            shape.key = key.self;
            shape.element = item;
        });
        array.visitTexts = object.visitTexts = visitTexts;
        kinds = {&documentNullType(),    &typeOf<bool>(), &documentNumberType(),
                 &typeOf<std::string>(), array.self,      object.self};
        makeType<JsonItem>("JSON value", TypeKind::Variant, [&](Shape& shape) {
            shape.holder = &itemOps;
            shape.parts = kinds;
        });
    }

    const Type* item = nullptr;
    std::array<const Type*, kindCount> kinds{};
};

const Types& types()
{
    static const Types instance;
    return instance;
}

ValueTree contentTree(JsonView json)
{
    const Type& type = jsonType(json.kind());
    switch (json.kind()) {
    case JsonKind::Null:
        return ValueTree::of(TreeForm::Members, type);
    case JsonKind::Bool:
        return ValueTree::scalar(Value::of(json.spelling() == "true"));
    case JsonKind::Number:
        return ValueTree::scalar(constructValue(type, [&](void* storage) {
            ::new (storage) JsonNumber{std::string(json.spelling())};
        }));
    case JsonKind::String:
        return ValueTree::scalar(Value::of(json.string()));
    default:
        ValueTree tree =
            ValueTree::of(type.keyType() ? TreeForm::Entries : TreeForm::Elements, type);
        for (const JsonView child : json) {
            if (child.isOverridden())
                continue;
            if (type.keyType())
                tree.children.push_back(
                    ValueTree::scalar(makeString(*type.keyType(), child.name())));
            tree.children.push_back(documentTree(child));
        }
        return tree;
    }
}

void appendText(std::string& text, const ValueTree& tree)
{
    if (tree.form == TreeForm::Held) {
        appendText(text, tree.children.front());
    } else if (tree.form == TreeForm::Scalar && tree.type->kind() == TypeKind::String) {
        appendJsonString(text, loadString(tree.value.ref()));
    } else if (tree.form == TreeForm::Scalar) {
        text += scalarText(tree.value.ref());
    } else if (tree.form == TreeForm::Elements || tree.form == TreeForm::Entries) {
        const bool isObject = tree.form == TreeForm::Entries;
        text += isObject ? '{' : '[';
        for (std::size_t i = 0; i < tree.children.size(); ++i) {
            if (i > 0)
                text += isObject && i % 2 == 1 ? ':' : ',';
            appendText(text, tree.children[i]);
        }
        text += isObject ? '}' : ']';
    } else {
        text += "null";
    }
}

} // namespace

const Type& jsonItemType()
{
    return *types().item;
}

const Type& jsonType(JsonKind kind)
{
    return *types().kinds[static_cast<std::size_t>(kind)];
}

std::optional<JsonKind> kindOf(const Type& alternative)
{
    for (std::size_t kind = 0; kind < kindCount; ++kind) {
        if (types().kinds[kind] == &alternative)
            return static_cast<JsonKind>(kind);
    }
    return std::nullopt;
}

ValueTree documentTree(JsonView json)
{
    return ValueTree::held(jsonItemType(), contentTree(json),
                           static_cast<std::size_t>(json.kind()));
}

std::string documentText(const ValueTree& tree)
{
    std::string text;
    if (tree.form != TreeForm::Keep)
        appendText(text, tree);
    return text;
}

} // namespace inspeqt::detail
