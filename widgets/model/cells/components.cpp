#include "model/cells/components.h"

#include "model/values.h"

#include <cmath>

namespace inspeqt::detail {

std::function<bool(const EditorContext&)> Components::areAtLeast(std::size_t fewest)
{
    return [fewest](const EditorContext& context) {
        const std::size_t count = numberMembersOf(context.type()).size();
        return count >= fewest && count <= 4;
    };
}

std::vector<const Property*> Components::membersOf(const Type& type,
                                                   std::span<const char* const> names)
{
    const std::vector<const Property*> members = numberMembersOf(type);
    const std::vector<const Property*> named =
        pickByNames(members, names,
                    [](const Property* member) { return QString::fromStdString(member->name()); });
    return named.size() == members.size() ? named : members;
}

Components::Components(const EditorContext& context, std::span<const char* const> names)
    : m_whole(context.handle())
    , m_type(&context.type())
    , m_members(membersOf(context.type(), names))
{
}

PropertyHandle Components::handle(std::size_t index) const
{
    return m_whole.member(property(index).name());
}

std::vector<Components::Texts> Components::read() const
{
    std::vector<Texts> objects;
    for (std::size_t index = 0; index < count(); ++index) {
        const std::vector<std::string> texts = handle(index).texts();
        if (index == 0)
            objects.resize(texts.size());
        if (texts.size() != objects.size())
            return {};
        for (std::size_t i = 0; i < texts.size(); ++i)
            objects[i].push_back(texts[i]);
    }
    return objects;
}

Result Components::write(const std::vector<Texts>& objects, EditPhase phase) const
{
    std::vector<bool> isFixed;
    isFixed.reserve(count());
    for (std::size_t index = 0; index < count(); ++index)
        isFixed.push_back(handle(index).isReadOnly());
    std::vector<std::string> texts;
    texts.reserve(objects.size());
    for (const Texts& object : objects) {
        std::string members;
        for (std::size_t index = 0; index < count(); ++index) {
            if (!isFixed[index])
                members +=
                    (members.empty() ? "" : ",") + property(index).name() + '=' + object[index];
        }
        texts.push_back('(' + members + ')');
    }
    return m_whole.setTexts(texts, phase);
}

QColor axisColor(std::size_t axis)
{
    // Middle tones, which stand out from light fields and from dark ones.
    constexpr QRgb colors[] = {0xE5534B, 0x57AB5A, 0x539BF5, 0x909DAB};
    return colors[axis];
}

double numberIn(const std::string& text)
{
    const double number = QByteArray::fromStdString(text).toDouble();
    return std::isfinite(number) ? number : 0;
}

std::string textFor(double number, const Type& type)
{
    const double withoutNegativeZero = number + 0.0;
    if (type.kind() == TypeKind::Integer)
        return std::to_string(std::llround(number));
    if (type.size() < sizeof(double))
        return Value::of(static_cast<float>(withoutNegativeZero)).text();
    return Value::of(withoutNegativeZero).text();
}

} // namespace inspeqt::detail
