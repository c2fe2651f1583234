// QJsonValue, QJsonObject, QJsonArray and QJsonDocument, as documents.

#include "qt/valuetypes.h"

#include <inspeqt/dynamic.h>

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <stdexcept>

namespace inspeqt::detail {
namespace {

using JsonChange = FunctionRef<void(QJsonValue&)>;

/// Changes the object or the array in a value. It is taken out first, so that it is not copied.
template <class Container, class Change>
void changeInside(QJsonValue& value, Change change)
{
    Container container;
    if constexpr (std::is_same_v<Container, QJsonObject>)
        container = std::exchange(value, {}).toObject();
    else
        container = std::exchange(value, {}).toArray();
    change(container);
    value = container;
}

/// Qt gives no address of what is inside a value, so a place is the way to it from the top.
class JsonPlace : public DynamicValue
{
public:
    virtual QJsonValue get() const = 0;
    /// `change` does not throw.
    virtual void update(JsonChange change) = 0;

    void assign(DynamicValue& other) override { set(static_cast<JsonPlace&>(other).get()); }

    std::optional<std::size_t> alternative() override
    {
        const QJsonValue value = get();
        const DocumentKind kind = value.isBool() ? DocumentKind::Bool
            : value.isDouble()                   ? DocumentKind::Number
            : value.isString()                   ? DocumentKind::String
            : value.isArray()                    ? DocumentKind::Array
            : value.isObject()                   ? DocumentKind::Object
                                                 : DocumentKind::Null;
        return static_cast<std::size_t>(kind);
    }

    DynamicChild content() override
    {
        const QJsonValue value = get();
        if (value.isBool())
            return Value::of(value.toBool());
        if (value.isString())
            return Value::of(value.toString().toStdString());
        if (value.isDouble())
            return Value::of(DocumentNumber{spellingOf(value)});
        return shared_from_this();
    }

    Result setContent(ObjectRef value) override
    {
        if (const bool* truth = value.as<const bool>())
            set(*truth);
        else if (const auto* number = value.as<const DocumentNumber>())
            set(numberOf(number->spelling));
        else
            set(checkedText(*value.as<const std::string>()));
        return {};
    }

    void emplace(std::optional<std::size_t> alternative) override
    {
        const QJsonValue defaults[] = {{}, false, 0, QString(), QJsonArray(), QJsonObject()};
        set(defaults[alternative.value_or(0)]);
    }

    std::size_t size() override
    {
        const QJsonValue value = get();
        return static_cast<std::size_t>(value.isArray() ? value.toArray().size()
                                                        : value.toObject().size());
    }

    DynamicChild child(const std::string& key) override;

    void visitKeys(const std::string* first,
                   const std::function<bool(const std::string&)>& visit) override
    {
        const QJsonObject object = get().toObject();
        auto at = first ? object.find(QString::fromStdString(*first)) : object.begin();
        while (at != object.end() && visit(at.key().toStdString()))
            ++at;
    }

    std::any takeEntry(const std::string& key) override
    {
        QJsonValue taken;
        edit<QJsonObject>(
            [&](QJsonObject& object) { taken = object.take(QString::fromStdString(key)); });
        return taken;
    }

    void putEntry(const std::string& key, std::size_t, std::any taken) override
    {
        const QString name = checkedText(key);
        const auto value = taken.has_value() ? std::any_cast<QJsonValue>(taken) : QJsonValue();
        edit<QJsonObject>([&](QJsonObject& object) { object.insert(name, value); });
    }

    DynamicChild element(std::size_t index) override;

    std::any takeElements(std::size_t index, std::size_t count) override
    {
        QList<QJsonValue> taken(static_cast<qsizetype>(count));
        edit<QJsonArray>([&](QJsonArray& array) {
            for (qsizetype i = taken.size() - 1; i >= 0; --i)
                taken[i] = array.takeAt(static_cast<qsizetype>(index) + i);
        });
        return taken;
    }

    void putElements(std::size_t index, std::any taken) override
    {
        const auto added =
            taken.has_value() ? std::any_cast<QList<QJsonValue>>(taken) : QList<QJsonValue>(1);
        edit<QJsonArray>([&](QJsonArray& array) {
            for (qsizetype i = 0; i < added.size(); ++i)
                array.insert(static_cast<qsizetype>(index) + i, added[i]);
        });
    }

    template <class Container, class Change>
    void edit(Change change)
    {
        update([&](QJsonValue& value) { changeInside<Container>(value, change); });
    }

protected:
    virtual void set(const QJsonValue& next)
    {
        update([&](QJsonValue& value) { value = next; });
    }

private:
    static QString checkedText(const std::string& text)
    {
        QString string = QString::fromStdString(text);
        if (!isRestoring() && string.toStdString() != text)
            throw std::runtime_error("JSON cannot hold text that is not UTF-8");
        return string;
    }

    static std::string spellingOf(const QJsonValue& number)
    {
        const QVariant exact = number.toVariant();
        return exact.typeId() == QMetaType::LongLong ? std::to_string(exact.toLongLong())
                                                     : Value::of(number.toDouble()).text();
    }

    static QJsonValue numberOf(const std::string& spelling)
    {
        const QByteArray text = QByteArray::fromStdString(spelling);
        bool fits = false;
        if (const qint64 whole = text.toLongLong(&fits); fits)
            return whole;
        QJsonValue real = text.toDouble(&fits);
        const bool isWhole = spelling.find_first_not_of("-0123456789") == std::string::npos;
        if (!fits
            || (isWhole && spellingOf(real) != spelling
                && QByteArray::number(real.toDouble(), 'f', 0) != text))
            throw std::runtime_error("the document cannot hold a number of this size");
        return real;
    }
};

/// A value under a key, or at an index.
template <class Container, class Step>
class JsonChild final : public JsonPlace
{
public:
    JsonChild(JsonPlace& parent, Step step)
        : m_parent(std::static_pointer_cast<JsonPlace>(parent.shared_from_this()))
        , m_step(std::move(step))
    {
    }

    QJsonValue get() const override { return m_parent->get()[m_step]; }

    void update(JsonChange change) override
    {
        if (get().isUndefined())
            throw std::runtime_error("it is no longer there");
        m_parent->edit<Container>([&](Container& container) {
            QJsonValue value = std::as_const(container)[m_step];
            // A string shares its container's data, and all that `change` does to one is replace
            // it.
            if (value.isString())
                value = QString();
            container[m_step] = QJsonValue();
            change(value);
            container[m_step] = value;
        });
    }

private:
    std::shared_ptr<JsonPlace> m_parent;
    Step m_step;
};

DynamicChild JsonPlace::child(const std::string& key)
{
    const QString name = QString::fromStdString(key);
    if (!get().toObject().contains(name))
        return {};
    return std::make_shared<JsonChild<QJsonObject, QString>>(*this, name);
}

DynamicChild JsonPlace::element(std::size_t index)
{
    return std::make_shared<JsonChild<QJsonArray, qsizetype>>(*this, static_cast<qsizetype>(index));
}

template <class T>
class JsonTop final : public JsonPlace
{
public:
    /// A null of its own.
    JsonTop()
        : m_top(&m_own)
    {
    }
    explicit JsonTop(T& top)
        : m_top(&top)
    {
    }

    QJsonValue get() const override
    {
        if constexpr (isDocument)
            return m_top->isArray() ? QJsonValue(m_top->array())
                : m_top->isObject() ? QJsonValue(m_top->object())
                                    : QJsonValue();
        else
            return *m_top;
    }

    void update(JsonChange change) override
    {
        QJsonValue value = get();
        *m_top = T();
        change(value);
        if constexpr (isDocument)
            *m_top = value.isArray() ? T(value.toArray())
                : value.isObject()   ? T(value.toObject())
                                     : T();
        else if constexpr (std::is_same_v<T, QJsonObject>)
            *m_top = value.toObject();
        else if constexpr (std::is_same_v<T, QJsonArray>)
            *m_top = value.toArray();
        else
            *m_top = value;
    }

private:
    static constexpr bool isDocument = std::is_same_v<T, QJsonDocument>;

    void set(const QJsonValue& next) override
    {
        if (isDocument && !next.isNull() && !next.isArray() && !next.isObject())
            throw std::runtime_error("a QJsonDocument holds only an object or an array");
        JsonPlace::set(next);
    }

    T m_own;
    T* m_top;
};

template <class T>
void describeJsonClass(const Type& like)
{
    TypeData& data = valueType<T>();
    registerDynamic<T>(like, [](T& top) { return std::make_shared<JsonTop<T>>(top); });
    // A file names what a QVariant holds.
    data.name = QMetaType::fromType<T>().name();
}

} // namespace

void describeJsonClasses()
{
    const Type& value = dynamicDocument("JSON value", KeyOrder::Fixed,
                                        [] { return std::make_shared<JsonTop<QJsonValue>>(); });
    const auto kind = [&](DocumentKind which) -> const Type& {
        return *value.alternatives()[static_cast<std::size_t>(which)];
    };
    describeJsonClass<QJsonValue>(value);
    describeJsonClass<QJsonDocument>(value);
    describeJsonClass<QJsonArray>(kind(DocumentKind::Array));
    describeJsonClass<QJsonObject>(kind(DocumentKind::Object));
}

} // namespace inspeqt::detail
