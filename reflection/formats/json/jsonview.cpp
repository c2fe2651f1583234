#include "formats/json/jsonview.h"

#include "formats/json/jsontypes.h"

#include <unordered_set>

namespace inspeqt::detail {

JsonView JsonView::childOf(const JsonContainer& container, std::size_t position)
{
    const JsonSlot* slot = container.slotAt(position);
    return slot ? JsonView(*slot) : JsonView(container.originAt(position));
}

JsonView::JsonView(JsonValue parsed)
    : m_parsed(parsed)
    , m_kind(parsed ? parsed.kind() : JsonKind::Null)
    , m_isOverridden(parsed && parsed.isOverridden())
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
    if (m_parsed)
        return m_parsed.key();
    return m_slot && m_slot->hasOriginsKey() ? m_slot->origin.key() : name();
}

std::string JsonView::name() const
{
    if (m_parsed)
        return m_parsed.name();
    return m_slot ? m_slot->key.name : std::string();
}

bool JsonView::hasEditedRepeats() const
{
    const JsonContainer* edited = m_kind == JsonKind::Object ? container() : nullptr;
    return edited && edited->isListed() && edited->source()
        && edited->source().tree()->repeatsKeys();
}

JsonView::Iterator JsonView::begin() const
{
    Iterator start = first();
    if (hasEditedRepeats()) {
        std::vector<bool> overridden(size());
        std::unordered_set<std::string> laterKeys;
        for (std::size_t position = size(); position-- > 0;)
            overridden[position] = !laterKeys.insert(childOf(*container(), position).key()).second;
        start.m_overridden = std::make_shared<std::vector<bool>>(std::move(overridden));
    }
    return start;
}

JsonView::Iterator JsonView::first() const
{
    Iterator start;
    const JsonContainer* edited = container();
    if (edited && edited->isListed())
        start.m_container = edited;
    else if (edited || m_parsed)
        start.m_parsed = (edited ? edited->source() : m_parsed).begin();
    return start;
}

JsonView::Iterator JsonView::end() const
{
    Iterator last = first();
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

JsonView JsonView::find(std::string_view key) const
{
    if (m_kind != JsonKind::Object)
        return {};
    if (m_parsed)
        return m_parsed.find(key);
    if (hasEditedRepeats()) {
        for (std::size_t position = size(); position-- > 0;) {
            if (const JsonView member = childOf(*container(), position); member.key() == key)
                return member;
        }
        return {};
    }
    const std::optional<std::size_t> position = container()->find(key);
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
    JsonView child = m_container ? childOf(*m_container, m_position) : JsonView(*m_parsed);
    if (m_overridden)
        child.m_isOverridden = (*m_overridden)[m_position];
    return child;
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
