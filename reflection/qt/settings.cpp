// QSettings, as a dynamic struct whose groups are structs too.

#include "base/counted.h"
#include "qt/perobject.h"
#include "qt/valuetypes.h"
#include "types/specifierkeys.h"

#include <inspeqt/dynamic.h>

#include <QFileInfo>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QSettings>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <stdexcept>

namespace inspeqt::detail {
namespace {

const Type& settingsGroupType();

/// The type that a setting is shown as. An INI file gives only text, so that is looked into.
class SettingType
{
public:
    SettingType() = default;
    explicit SettingType(const QVariant& stored)
        : m_type(stored.isValid() ? stored.metaType() : QMetaType::fromType<QVariant>())
    {
        if (!isText(stored))
            return;
        const QString text = stored.toString();
        if (text == u"true" || text == u"false")
            m_type = QMetaType::fromType<bool>();
        else if (isNumberText(text))
            m_type = QMetaType::fromType<DocumentNumber>();
    }
    bool operator==(const SettingType&) const = default;

    const Type& type() const
    {
        return is<DocumentNumber>() ? typeOf<DocumentNumber>() : *bridge().type;
    }

    /// A setting keeps its type while this holds: text that is given digits stays text, and a
    /// number stays one when the file is read again.
    bool fits(const QVariant& stored) const
    {
        if (is<QVariant>() || stored.metaType() == m_type)
            return true;
        // An INI file gives back a list of one as a text, and an empty one as nothing.
        if (is<QStringList>())
            return isText(stored) || !stored.isValid();
        if (is<DocumentNumber>())
            return (isText(stored) || isPlain(stored.metaType()))
                && isNumberText(stored.toString());
        return isText(stored) && isPlain(m_type) && convertsExactly(stored, m_type);
    }

    Value show(QVariant stored) const
    {
        if (is<DocumentNumber>())
            return Value::of(DocumentNumber{stored.toString().toStdString()});
        if (is<QVariant>())
            return Value::of(std::move(stored));
        if (is<QStringList>())
            stored = stored.toStringList();
        stored.convert(m_type);
        return bridge().toValue(stored.constData());
    }

    /// What to store in place of `old`: of that one's type, where that loses nothing.
    QVariant store(ObjectRef value, const QVariant& old) const
    {
        const auto* number = value.as<const DocumentNumber>();
        QVariant next = number ? QVariant(QString::fromStdString(number->spelling))
                               : bridge().toVariant(value.address());
        if ((number || isPlain(m_type)) && convertsExactly(next, old.metaType()))
            next.convert(old.metaType());
        return next;
    }

    /// toInt() reads neither 1e3 nor 1000.0, so a whole number that was one is spelled as one.
    static QVariant keepingWhole(const QVariant& next, const QVariant& old)
    {
        bool wasWhole = false;
        old.toLongLong(&wasWhole);
        const double real = next.toDouble();
        const bool isWhole = std::trunc(real) == real && std::fabs(real) < 0x1p53;
        return wasWhole && isWhole && isText(next) ? QString::number(qint64(real)) : next;
    }

    template <class T>
    bool is() const
    {
        return m_type == QMetaType::fromType<T>();
    }

private:
    static bool isText(const QVariant& value) { return value.typeId() == QMetaType::QString; }
    static bool isPlain(QMetaType type)
    {
        return (type.id() >= QMetaType::Bool && type.id() <= QMetaType::Double)
            || type.id() == QMetaType::Float;
    }
    static bool isNumberText(const QString& text)
    {
        static const QRegularExpression number(
            QStringLiteral(R"(\A-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?\z)"));
        return number.match(text).hasMatch();
    }
    static bool convertsExactly(const QVariant& value, QMetaType type)
    {
        QVariant converted = value;
        return converted.convert(type) && converted.toString() == value.toString();
    }
    Bridge bridge() const
    {
        const auto lock = lockRegistry();
        return bridgeFor(m_type);
    }

    QMetaType m_type;
};

/// What one group had when it was last listed.
struct SettingsListing
{
    QStringList keys;
    QStringList groups;
    /// One for each key.
    QVariantList values;
    QHash<QString, SettingType> types;
    bool isReadOnly = false;
    std::vector<DynamicMember> list;
    DynamicMembers members;
};
using SharedListing = std::shared_ptr<const SettingsListing>;

/// What is remembered of one QSettings from call to call.
struct SettingsMemory
{
    /// How a key was before its first edit, which its value alone does not tell undo.
    struct Original
    {
        QVariant value;
        bool isFromFallback = false;
        QVariant written = {};
    };

    QHash<QString, SharedListing> listings;
    QHash<QString, Original> originals;
};

/// The way into one QSettings for the length of a call, in which each group is listed once.
class SettingsAccess
{
public:
    static std::shared_ptr<SettingsAccess> of(QSettings& settings)
    {
        std::shared_ptr<void>& kept = CallScope::kept(&settings, &QSettings::staticMetaObject);
        if (!kept || !as<SettingsAccess>(kept.get()).m_host)
            kept = std::make_shared<SettingsAccess>(settings);
        return std::static_pointer_cast<SettingsAccess>(kept);
    }

    explicit SettingsAccess(QSettings& host)
        : m_host(&host)
    {
        static auto* const memories = new PerObject<std::shared_ptr<SettingsMemory>>;
        const auto lock = lockRegistry();
        std::shared_ptr<SettingsMemory>& memory = (*memories)[host];
        m_memory = memory = memory ? memory : std::make_shared<SettingsMemory>();
    }

    /// One that is in no group. The host's cannot be taken out of an array and put back, so a
    /// second one stands in then: those of one process share their data.
    QSettings& settings()
    {
        if (!m_host)
            throw std::runtime_error("it is no longer there");
        if (m_host->group().isEmpty())
            return *m_host;
        if (!m_second && !m_host->organizationName().isEmpty())
            m_second =
                std::make_unique<QSettings>(m_host->format(), m_host->scope(),
                                            m_host->organizationName(), m_host->applicationName());
        if (!m_second || m_second->fileName() != m_host->fileName())
            m_second = std::make_unique<QSettings>(m_host->fileName(), m_host->format());
        m_second->setFallbacksEnabled(m_host->fallbacksEnabled());
        return *m_second;
    }

    /// `prefix` is empty, or ends with a slash.
    SharedListing listing(const QString& prefix)
    {
        SharedListing& known = m_memory->listings[prefix];
        if (!m_listed.contains(prefix)) {
            known = relisted(prefix, known);
            m_listed.insert(prefix);
        }
        return known;
    }

    Result write(const QString& key, const SettingType& type, ObjectRef value)
    {
        QSettings& all = settings();
        // Not asked before, since to answer it may make the file's folder.
        m_isWritable = m_isWritable || all.isWritable();
        if (!m_isWritable)
            return Result::failure(Result::Kind::ReadOnly, {}, "the settings cannot be written");
        const QVariant old = all.value(key);
        SettingsMemory::Original original = m_memory->originals.take(key);
        if (!original.written.isValid() || !isSameSetting(original.written, old))
            original = {old, !ownKeysHave(key)};
        QVariant next = type.store(value, old);
        if (isSameSetting(next, original.value)) {
            if (original.isFromFallback)
                removeValue(key);
            if (!all.contains(key) || !isSameSetting(all.value(key), next))
                all.setValue(key, next);
            return {};
        }
        if (type.is<DocumentNumber>())
            next = SettingType::keepingWhole(next, original.value);
        all.setValue(key, next);
        original.written = std::move(next);
        m_memory->originals.insert(key, original);
        return {};
    }

private:
    /// A value becomes its text when another process has changed the file.
    static bool isSameSetting(const QVariant& a, const QVariant& b)
    {
        const bool hasText = a.typeId() == QMetaType::QString || b.typeId() == QMetaType::QString;
        if (a.metaType() == b.metaType())
            return hasText ? a == b : Value::of(a) == Value::of(b);
        return hasText && a.isValid() && b.isValid() && !a.toString().isEmpty()
            && a.toString() == b.toString();
    }

    [[nodiscard]] auto withoutFallbacks()
    {
        QSettings& all = settings();
        const bool hadFallbacks = all.fallbacksEnabled();
        all.setFallbacksEnabled(false);
        return qScopeGuard([&all, hadFallbacks] { all.setFallbacksEnabled(hadFallbacks); });
    }

    bool ownKeysHave(const QString& key)
    {
        const auto restore = withoutFallbacks();
        return settings().contains(key);
    }

    /// QSettings::remove() also takes the group of that name.
    void removeValue(const QString& key)
    {
        const auto restore = withoutFallbacks();
        QSettings& all = settings();
        QVariantMap inside;
        all.beginGroup(key);
        for (const QString& each : all.allKeys())
            inside.insert(key + u'/' + each, all.value(each));
        all.endGroup();
        all.remove(key);
        for (auto each = inside.cbegin(); each != inside.cend(); ++each)
            all.setValue(each.key(), each.value());
    }

    SharedListing relisted(const QString& prefix, const SharedListing& old)
    {
        QSettings& all = settings();
        const auto now = std::make_shared<SettingsListing>();
        const QFileInfo file(all.fileName());
        now->isReadOnly = file.isFile() && !file.isWritable();
        all.beginGroup(prefix);
        now->keys = all.childKeys();
        now->groups = all.childGroups();
        // A key such as a//b gives an empty name, which QSettings takes for the group itself.
        now->keys.removeAll(QString());
        now->groups.removeAll(QString());
        now->groups.sort();
        for (const QString& key : std::as_const(now->keys))
            now->values.append(all.value(key));
        all.endGroup();

        bool isSame = old && old->keys == now->keys && old->groups == now->groups
            && old->isReadOnly == now->isReadOnly;
        for (qsizetype i = 0; isSame && i < now->keys.size(); ++i) {
            const QVariant& value = now->values.at(i);
            isSame = (value.typeId() == QMetaType::QString && value == old->values.at(i)
                      && old->values.at(i).typeId() == QMetaType::QString)
                || old->types.value(now->keys.at(i)).fits(value);
        }
        if (isSame)
            return old;
        describe(*now, prefix, old ? old->types : QHash<QString, SettingType>());
        return now;
    }

    static void describe(SettingsListing& now, const QString& prefix,
                         const QHash<QString, SettingType>& oldTypes)
    {
        const QSet<QString> groups(now.groups.cbegin(), now.groups.cend());
        for (qsizetype i = 0; i < now.keys.size(); ++i) {
            const QString& key = now.keys.at(i);
            const auto old = oldTypes.find(key);
            const bool stays = old != oldTypes.end() && old->fits(now.values.at(i));
            const SettingType type = stays ? *old : SettingType(now.values.at(i));
            now.types.insert(key, type);
            // A group has the name that a value shares with it. No key ends with a slash.
            now.list.push_back({key.toStdString() + (groups.contains(key) ? "/" : ""), &type.type(),
                                makeMetadata({{keys::NoSideEffects}}), now.isReadOnly});
        }
        for (const QString& group : std::as_const(now.groups))
            now.list.push_back({group.toStdString(), &settingsGroupType()});
        const QString title = prefix.isEmpty() ? QStringLiteral("Settings") : prefix.chopped(1);
        now.members = DynamicMembers(title.toStdString(), now.list);
    }

    QPointer<QSettings> m_host;
    std::unique_ptr<QSettings> m_second;
    std::shared_ptr<SettingsMemory> m_memory;
    QSet<QString> m_listed;
    bool m_isWritable = false;
};

class SettingsValue : public DynamicValue
{
public:
    virtual SharedListing listing() = 0;
    DynamicMembers members() override { return listing()->members; }
};

class SettingsGroup final : public SettingsValue
{
public:
    SettingsGroup(std::shared_ptr<SettingsAccess> access, QString prefix)
        : m_access(std::move(access))
        , m_prefix(std::move(prefix))
    {
    }

    SharedListing listing() override { return m_access->listing(m_prefix); }

    /// The QSettings of one file share their data.
    const void* identity() override
    {
        static auto* const places = new std::set<std::pair<QString, QString>>;
        const QString file = m_access->settings().fileName();
        const auto lock = lockRegistry();
        return &*places->emplace(file, m_prefix).first;
    }

    /// Keys neither come nor go: those that both have are written.
    void assign(DynamicValue& other) override
    {
        const SharedListing given = static_cast<SettingsValue&>(other).listing();
        for (const DynamicMember& member : given->list) {
            DynamicChild from = other.child(member.name);
            const DynamicChild to = child(member.name);
            const auto* group = std::get_if<std::shared_ptr<DynamicValue>>(&to);
            const auto* old = std::get_if<Value>(&to);
            auto* value = std::get_if<Value>(&from);
            if (group && !value) {
                (*group)->assign(*std::get<std::shared_ptr<DynamicValue>>(from));
            } else if (old && value && old->type() == value->type() && *old != *value) {
                if (const Result written = setChild(member.name, value->ref()); !written)
                    throw std::runtime_error(written.message());
            }
        }
    }

    DynamicChild child(const std::string& name) override
    {
        const SharedListing listed = listing();
        const QString key = keyOf(name);
        if (!name.ends_with('/')
            && std::binary_search(listed->groups.begin(), listed->groups.end(), key))
            return std::make_shared<SettingsGroup>(m_access, m_prefix + key + u'/');
        const auto type = listed->types.find(key);
        if (type == listed->types.end())
            return {};
        const QVariant stored = m_access->settings().value(m_prefix + key);
        return type->fits(stored) ? type->show(stored) : Value();
    }

    Result setChild(const std::string& name, ObjectRef value) override
    {
        const QString key = keyOf(name);
        return m_access->write(m_prefix + key, listing()->types.value(key), value);
    }

private:
    static QString keyOf(const std::string& name)
    {
        return QString::fromStdString(name).chopped(name.ends_with('/') ? 1 : 0);
    }

    std::shared_ptr<SettingsAccess> m_access;
    QString m_prefix;
};

/// A group apart from any QSettings, as in a draft.
class SettingsCopy final : public SettingsValue
{
public:
    SharedListing listing() override { return m_listing; }

    void assign(DynamicValue& other) override
    {
        SharedListing given = static_cast<SettingsValue&>(other).listing();
        std::map<std::string, DynamicChild> children;
        for (const DynamicMember& member : given->list) {
            DynamicChild& each = children[member.name] = other.child(member.name);
            if (auto* group = std::get_if<std::shared_ptr<DynamicValue>>(&each)) {
                const auto copy = std::make_shared<SettingsCopy>();
                copy->assign(**group);
                *group = copy;
            }
        }
        m_listing = std::move(given);
        m_children = std::move(children);
    }

    DynamicChild child(const std::string& name) override
    {
        const auto found = m_children.find(name);
        return found == m_children.end() ? DynamicChild() : found->second;
    }

    Result setChild(const std::string& name, ObjectRef value) override
    {
        m_children[name] = Value::copyOf(value);
        return {};
    }

private:
    SharedListing m_listing = std::make_shared<SettingsListing>();
    std::map<std::string, DynamicChild> m_children;
};

const Type& settingsGroupType()
{
    static const Type& type =
        dynamicStruct("Settings", [] { return std::make_shared<SettingsCopy>(); });
    return type;
}

} // namespace

void describeSettings()
{
    registerDynamic<QSettings>(settingsGroupType(), [](QSettings& settings) {
        return std::make_shared<SettingsGroup>(SettingsAccess::of(settings), QString());
    });
}

} // namespace inspeqt::detail
