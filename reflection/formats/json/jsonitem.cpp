#include "formats/json/jsonitem.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace inspeqt::detail {

namespace {

/// An object of more members than this is searched through an index.
constexpr std::size_t mostScanned = 16;

auto iteratorAt(std::vector<JsonChild>& children, std::size_t position)
{
    return children.begin() + static_cast<std::ptrdiff_t>(position);
}

} // namespace

JsonChild::JsonChild(JsonSlot&& slot)
    : m_bits(reinterpret_cast<std::uintptr_t>(new JsonSlot(std::move(slot))))
{
}

JsonChild::JsonChild(JsonChild&& other) noexcept
    : m_bits(std::exchange(other.m_bits, 1))
{
}

JsonChild& JsonChild::operator=(JsonChild&& other) noexcept
{
    std::swap(m_bits, other.m_bits);
    return *this;
}

JsonChild::~JsonChild()
{
    delete slot();
}

JsonSlot* JsonChild::slot() const
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return m_bits & 1 ? nullptr : reinterpret_cast<JsonSlot*>(m_bits);
}

JsonContainer::JsonContainer(JsonValue source)
    : m_source(source)
    , m_tree(source.tree())
    , m_isListed(false)
{
}

void JsonContainer::adoptLayout(JsonValue source)
{
    *this = JsonContainer(source);
    m_isListed = m_isTouched = true;
}

std::vector<JsonChild>& JsonContainer::children() const
{
    if (!m_isListed) {
        m_children.reserve(m_source.size());
        for (const JsonValue child : m_source)
            m_children.emplace_back(child.index());
        m_isListed = true;
    }
    return m_children;
}

const JsonSlot& JsonContainer::at(std::size_t position) const
{
    JsonChild& child = children()[position];
    if (!child.slot())
        child = JsonChild(JsonSlot::of({m_tree, child.node()}));
    return *child.slot();
}

JsonSlot& JsonContainer::change(std::size_t position)
{
    m_isTouched = true;
    at(position);
    return *m_children[position].slot();
}

JsonValue JsonContainer::originAt(std::size_t position) const
{
    const JsonChild& child = children()[position];
    return child.slot() ? child.slot()->origin : JsonValue(m_tree, child.node());
}

void JsonContainer::insert(std::size_t position, JsonSlot&& slot)
{
    children().emplace(iteratorAt(children(), position), std::move(slot));
    noteInserted(position, 1);
}

void JsonContainer::append(JsonChild&& child)
{
    children().push_back(std::move(child));
    noteInserted(size() - 1, 1);
}

void JsonContainer::erase(std::size_t position, std::size_t count)
{
    children().erase(iteratorAt(children(), position), iteratorAt(children(), position + count));
    m_isTouched = true;
    if (position != size())
        m_index.reset();
}

void JsonContainer::move(std::size_t from, std::size_t to)
{
    const auto first = iteratorAt(children(), std::min(from, to));
    const auto last = iteratorAt(children(), std::max(from, to) + 1);
    std::rotate(first, from < to ? first + 1 : last - 1, last);
    m_isTouched = true;
    m_index.reset();
}

void JsonContainer::transfer(std::size_t position, std::size_t count, JsonContainer& to,
                             std::size_t place)
{
    to.children().insert(iteratorAt(to.children(), place),
                         std::make_move_iterator(iteratorAt(children(), position)),
                         std::make_move_iterator(iteratorAt(children(), position + count)));
    if (m_tree)
        to.m_tree = m_tree;
    to.noteInserted(place, count);
    erase(position, count);
}

void JsonContainer::noteInserted(std::size_t position, std::size_t count)
{
    m_isTouched = true;
    if (m_index && count == 1 && position + 1 == size()
        && 4 * m_index->used < 3 * m_index->buckets.size())
        addToIndex(position);
    else
        m_index.reset();
}

void JsonContainer::rename(std::size_t position, std::string name)
{
    change(position).key.name = std::move(name);
    m_index.reset();
}

std::string_view JsonContainer::nameAt(std::size_t position, std::string& buffer) const
{
    const JsonSlot* slot = slotAt(position);
    return slot ? slot->key.name : originAt(position).name(buffer);
}

void JsonContainer::addToIndex(std::size_t position) const
{
    std::string buffer;
    std::vector<std::uint32_t>& buckets = m_index->buckets;
    std::size_t bucket = std::hash<std::string_view>()(nameAt(position, buffer));
    while (buckets[bucket &= buckets.size() - 1] != 0)
        ++bucket;
    buckets[bucket] = static_cast<std::uint32_t>(position + 1);
    ++m_index->used;
}

std::optional<std::size_t> JsonContainer::find(std::string_view name) const
{
    std::string buffer;
    const std::size_t count = size();
    if (!m_index) {
        for (std::size_t position = 0; position < std::min(count, mostScanned); ++position) {
            if (nameAt(position, buffer) == name)
                return position;
        }
        if (count <= mostScanned)
            return std::nullopt;
        m_index = std::make_unique<Index>();
        m_index->buckets.resize(std::bit_ceil(count + count / 2));
        for (std::size_t position = 0; position < count; ++position)
            addToIndex(position);
    }
    const std::vector<std::uint32_t>& buckets = m_index->buckets;
    for (std::size_t bucket = std::hash<std::string_view>()(name);
         buckets[bucket &= buckets.size() - 1] != 0; ++bucket) {
        const std::size_t position = buckets[bucket] - 1;
        if (position < count && nameAt(position, buffer) == name)
            return position;
    }
    return std::nullopt;
}

JsonItem JsonItem::of(JsonValue source)
{
    switch (source.kind()) {
    case JsonKind::Bool:
        return {source.spelling() == "true"};
    case JsonKind::Number:
        return {JsonNumber{std::string(source.spelling())}};
    case JsonKind::String:
        return {source.string()};
    case JsonKind::Array:
        return {JsonArray(source)};
    case JsonKind::Object:
        return {JsonObject(source)};
    default:
        return {};
    }
}

const JsonContainer* JsonItem::container() const
{
    if (const auto* array = std::get_if<JsonArray>(&content))
        return array;
    return std::get_if<JsonObject>(&content);
}

JsonContainer* JsonItem::container()
{
    return const_cast<JsonContainer*>(std::as_const(*this).container());
}

bool JsonItem::isScalarOf(JsonValue source) const
{
    if (!source || source.kind() != kind())
        return false;
    if (const auto* truth = std::get_if<bool>(&content))
        return *truth == (source.spelling() == "true");
    if (const auto* number = std::get_if<JsonNumber>(&content))
        return number->spelling == source.spelling();
    if (const auto* text = std::get_if<std::string>(&content))
        return *text == source.string();
    return kind() == JsonKind::Null;
}

JsonSlot JsonSlot::of(JsonValue origin)
{
    return {{origin.name()}, JsonItem::of(origin), origin};
}

bool JsonSlot::hasOriginsKey() const
{
    std::string buffer;
    return origin && origin.startOffset() != origin.offset() && origin.name(buffer) == key.name;
}

} // namespace inspeqt::detail
