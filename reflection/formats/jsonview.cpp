#include "formats/jsonview.h"

#include "formats/jsontypes.h"

namespace inspeqt::detail {

JsonView JsonView::childOf(const JsonContainer& container, std::size_t position)
{
    const JsonSlot* slot = container.slotAt(position);
    return slot ? JsonView(*slot) : JsonView(container.originAt(position));
}

JsonView::JsonView(JsonValue parsed)
    : m_parsed(parsed)
    , m_kind(parsed ? parsed.kind() : JsonKind::Null)
{
}

JsonView::JsonView(const JsonItem& item)
    : m_content(std::visit([](const auto& held) -> const void* { return &held; }, item.content))
    , m_kind(item.kind())
{
}

JsonView::JsonView(const JsonSlot& slot)
    : JsonView(slot.value)
{
    m_slot = &slot;
}

JsonView JsonView::of(ObjectRef value)
{
    if (value && value.type() == &jsonItemType())
        return JsonView(*static_cast<const JsonItem*>(value.address()));
    JsonView view;
    if (const std::optional<JsonKind> kind = value ? kindOf(*value.type()) : std::nullopt) {
        view.m_content = value.address();
        view.m_kind = *kind;
    }
    return view;
}

const JsonContainer* JsonView::container() const
{
    if (m_kind == JsonKind::Array)
        return static_cast<const JsonArray*>(m_content);
    return m_kind == JsonKind::Object ? static_cast<const JsonObject*>(m_content) : nullptr;
}

std::string_view JsonView::spelling() const
{
    if (m_parsed)
        return m_parsed.spelling();
    if (m_kind == JsonKind::Number)
        return static_cast<const JsonNumber*>(m_content)->spelling;
    if (m_kind == JsonKind::Bool)
        return *static_cast<const bool*>(m_content) ? "true" : "false";
    return m_kind == JsonKind::Null ? "null" : "";
}

std::string JsonView::string() const
{
    if (m_kind != JsonKind::String)
        return {};
    return m_parsed ? m_parsed.string() : *static_cast<const std::string*>(m_content);
}

std::string JsonView::key() const
{
    if (!isOverridden())
        return name();
    return (m_parsed ? m_parsed : m_slot->origin).key();
}

std::string JsonView::name() const
{
    if (m_parsed)
        return m_parsed.name();
    return m_slot ? m_slot->key.name : std::string();
}

bool JsonView::isOverridden() const
{
    if (m_parsed)
        return m_parsed.isOverridden();
    return m_slot && m_slot->origin && m_slot->origin.isOverridden() && m_slot->hasOriginsKey();
}

JsonView::Iterator JsonView::begin() const
{
    Iterator first;
    const JsonContainer* edited = container();
    if (edited && edited->isListed())
        first.m_container = edited;
    else if (edited || m_parsed)
        first.m_parsed = (edited ? edited->source() : m_parsed).begin();
    return first;
}

JsonView::Iterator JsonView::end() const
{
    Iterator last = begin();
    if (last.m_container)
        last.m_position = last.m_container->size();
    else if (container() || m_parsed)
        last.m_parsed = (container() ? container()->source() : m_parsed).end();
    return last;
}

std::size_t JsonView::size() const
{
    if (const JsonContainer* edited = container())
        return edited->size();
    return m_parsed ? m_parsed.size() : 0;
}

JsonView JsonView::find(std::string_view name) const
{
    if (m_kind != JsonKind::Object)
        return {};
    if (m_parsed)
        return m_parsed.find(name);
    const std::optional<std::size_t> position = container()->find(name);
    return position ? childOf(*container(), *position) : JsonView();
}

JsonValue JsonView::pristine() const
{
    if (const JsonContainer* edited = container())
        return edited->isPristine() ? edited->source() : JsonValue();
    return m_slot && m_slot->value.isScalarOf(m_slot->origin) ? m_slot->origin : m_parsed;
}

JsonView JsonView::Iterator::operator*() const
{
    return m_container ? childOf(*m_container, m_position) : JsonView(*m_parsed);
}

JsonView::Iterator& JsonView::Iterator::operator++()
{
    if (m_container)
        ++m_position;
    else
        ++m_parsed;
    return *this;
}

} // namespace inspeqt::detail
