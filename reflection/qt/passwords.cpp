// Objects that hide their text, as a QLineEdit in password mode does, have it masked here too.

#include "qt/metatypes.h"
#include "types/specifierkeys.h"

#include <QAbstractSpinBox>
#include <QComboBox>
#include <QLineEdit>

namespace inspeqt::detail {
namespace {

/// Where Qt's widgets and the text items of Qt Quick give their text, or a part of it.
constexpr std::string_view textProperties[] = {
    "text",      "displayText", "selectedText", "preeditText", "currentText", "currentData",
    "cleanText", "value",       "plainText",    "html",        "markdown"};

const Property& masked(const Property& property)
{
    return madeOnce(&property, [&]() -> const Property& {
        auto data = std::make_unique<PropertyData>(PropertyData::of(property));
        data->isForeign = true;
        data->metadata = makeMetadata({{keys::PasswordField}}).withFallback(data->metadata);
        return PropertyData::publish(std::move(data), property.type(), property.declaringType());
    });
}

} // namespace

bool hidesItsText(const Type& type, const QObject& object)
{
    const Property* mode = type.findProperty("echoMode");
    if (mode && std::ranges::count(mode->type().enumerators(), "Password", &Enumerator::name) > 0
        && object.property("echoMode").toInt() != QLineEdit::Normal)
        return true;
    if (!object.isWidgetType())
        return false;
    const auto* combo = qobject_cast<const QComboBox*>(&object);
    const QLineEdit* field = combo ? combo->lineEdit() : nullptr;
    if (qobject_cast<const QAbstractSpinBox*>(&object))
        field = object.findChild<QLineEdit*>(QString(), Qt::FindDirectChildrenOnly);
    return (field && field->echoMode() != QLineEdit::Normal)
        || static_cast<const QWidget&>(object).inputMethodHints().testFlag(Qt::ImhHiddenText);
}

std::vector<const Property*> maskedProperties(const Type& type)
{
    std::vector<const Property*> properties;
    for (const std::string_view name : textProperties) {
        if (const Property* property = type.findProperty(name))
            properties.push_back(&masked(*property));
    }
    return properties;
}

} // namespace inspeqt::detail
