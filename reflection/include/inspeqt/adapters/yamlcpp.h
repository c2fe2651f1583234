#pragma once

// Include this, and a YAML::Node is edited in place, wherever it stands. It compiles against your
// copy of yaml-cpp.
//
// A Node is a handle, and assigning one to another changes the node that it stands for. So nothing
// here that holds a Node is ever assigned, and only const nodes are indexed.

#include <inspeqt/adapters/detail/yamlscalar.h>

#include <stdexcept>
#include <unordered_map>
#include <utility>

namespace inspeqt::detail {

/// The entries of a map by name, where yaml-cpp would search from the start for each.
class YamlEntries
{
public:
    struct Entry
    {
        YAML::Node key;
        YAML::Node value;
        /// It grows along the map.
        std::size_t rank = 0;
    };
    using Named = std::pair<const std::string, Entry>;

    /// A key that is repeated, or is no scalar, gets a name that no scalar key has.
    explicit YamlEntries(const YAML::Node& map)
    {
        std::vector<Entry> others;
        for (const auto& each : map) {
            const Entry entry{each.first, each.second, m_order.size()};
            m_order.push_back(entry.key.IsScalar() ? tryAdd(entry.key.Scalar(), entry) : nullptr);
            if (!m_order.back())
                others.push_back(entry);
        }
        std::unordered_map<std::string, std::size_t> uses;
        for (const Entry& entry : others) {
            const std::string text = textOf(entry.key);
            while (!m_order[entry.rank]) {
                const std::size_t use = ++uses[text];
                m_order[entry.rank] =
                    tryAdd(use == 1 ? text : text + " (" + std::to_string(use) + ')', entry);
            }
            m_hasOddNames = true;
        }
    }

    static std::string textOf(const YAML::Node& key)
    {
        if (key.IsScalar())
            return key.Scalar();
        YAML::Emitter emitter;
        emitter << YAML::Flow << key;
        return emitter.c_str();
    }

    const std::vector<const Named*>& inOrder() const { return m_order; }
    const Entry* find(const std::string& name) const
    {
        const auto found = m_byName.find(name);
        return found == m_byName.end() ? nullptr : &found->second;
    }
    std::size_t positionOf(const std::string& name) const
    {
        const Entry* entry = find(name);
        const auto isBefore = [entry](const Named* each) {
            return !entry || each->second.rank < entry->rank;
        };
        return static_cast<std::size_t>(
            std::partition_point(m_order.begin(), m_order.end(), isBefore) - m_order.begin());
    }
    /// Whether the key is there again from this position on.
    bool repeats(const YAML::Node& key, std::size_t position) const
    {
        if (!m_hasOddNames && (!key.IsScalar() || !find(key.Scalar())))
            return false;
        const std::string text = textOf(key);
        if (!m_hasOddNames)
            return positionOf(text) >= position;
        return std::any_of(m_order.begin() + static_cast<std::ptrdiff_t>(position), m_order.end(),
                           [&](const Named* each) { return textOf(each->second.key) == text; });
    }

    /// These two say false if the names have to be given anew.
    bool append(const YAML::Node& key, const YAML::Node& value)
    {
        if (m_hasOddNames || !key.IsScalar() || find(key.Scalar()))
            return false;
        const std::size_t rank = m_order.empty() ? 0 : m_order.back()->second.rank + 1;
        m_order.push_back(tryAdd(key.Scalar(), {key, value, rank}));
        return true;
    }
    bool remove(const std::string& name)
    {
        m_order.erase(m_order.begin() + static_cast<std::ptrdiff_t>(positionOf(name)));
        m_byName.erase(name);
        return !m_hasOddNames;
    }

private:
    const Named* tryAdd(const std::string& name, const Entry& entry)
    {
        const auto [added, isNew] = m_byName.try_emplace(name, entry);
        return isNew ? &*added : nullptr;
    }

    std::unordered_map<std::string, Entry> m_byName;
    std::vector<const Named*> m_order;
    bool m_hasOddNames = false;
};

class YamlValue final : public DynamicValue
{
public:
    /// A null of its own.
    YamlValue()
        : m_node(YAML::NodeType::Null)
        , m_isSpare(true)
    {
    }
    explicit YamlValue(YAML::Node& handle)
        : m_node(handle)
        , m_handle(&handle)
    {
    }
    YamlValue(const YAML::Node& node, const YamlValue& parent)
        : m_node(node)
    {
        if (!node.IsMap() && !node.IsSequence())
            return;
        for (const Ancestor* each = parent.m_ancestors.get(); each; each = each->parent.get())
            m_isRecursive = m_isRecursive || each->node.is(node);
        m_isRecursive = m_isRecursive || parent.m_node.is(node);
        m_ancestors = std::make_shared<const Ancestor>(Ancestor{parent.m_node, parent.m_ancestors});
    }

    static const Type& type()
    {
        static const Type& document = dynamicDocument("YAML node", KeyOrder::Given,
                                                      [] { return std::make_shared<YamlValue>(); });
        return document;
    }

    void assign(DynamicValue& other) override
    {
        become(YAML::Clone(static_cast<YamlValue&>(other).definedNode()));
    }
    void moveFrom(DynamicValue& other) override
    {
        become(static_cast<YamlValue&>(other).definedNode());
    }

    /// Every node has a place for a scalar, which its aliases share.
    const void* identity() override
    {
        return m_node.IsDefined() && m_node.is(m_node) ? &m_node.Scalar() : nullptr;
    }

    std::optional<std::size_t> alternative() override
    {
        if (m_isRecursive)
            throw std::runtime_error("it is an alias of a value that holds it");
        const DocumentKind kind = !m_node.IsDefined() ? DocumentKind::Null
            : m_node.IsScalar()                       ? YamlScalar::of(m_node).meaning().kind
            : m_node.IsSequence()                     ? DocumentKind::Array
            : m_node.IsMap()                          ? DocumentKind::Object
                                                      : DocumentKind::Null;
        return static_cast<std::size_t>(kind);
    }

    DynamicChild content() override
    {
        if (!m_node.IsScalar())
            return shared_from_this();
        YamlMeaning meaning = YamlScalar::of(m_node).meaning();
        if (meaning.kind == DocumentKind::Bool)
            return Value::of(meaning.text == "true");
        if (meaning.kind == DocumentKind::Number)
            return Value::of(DocumentNumber{std::move(meaning.text)});
        return Value::of(std::move(meaning.text));
    }

    Result setContent(ObjectRef value) override
    {
        if (const bool* truth = value.as<const bool>())
            writeYamlScalar(m_node, {DocumentKind::Bool, *truth ? "true" : "false"});
        else if (const auto* number = value.as<const DocumentNumber>())
            writeYamlScalar(m_node, {DocumentKind::Number, number->spelling});
        else
            writeYamlScalar(m_node, {DocumentKind::String, *value.as<const std::string>()});
        return {};
    }

    void emplace(std::optional<std::size_t> alternative) override
    {
        using Kind = YAML::NodeType;
        constexpr Kind::value kinds[] = {Kind::Null,   Kind::Scalar,   Kind::Scalar,
                                         Kind::Scalar, Kind::Sequence, Kind::Map};
        constexpr const char* texts[] = {"", "false", "0", ""};
        const std::size_t index = alternative.value_or(0);
        become(kinds[index] == Kind::Scalar ? YAML::Node(std::string(texts[index]))
                                            : YAML::Node(kinds[index]));
    }

    std::size_t size() override { return m_node.size(); }

    DynamicChild child(const std::string& key) override
    {
        // A path asks for one key, which is not worth an index.
        if (!m_entries && !std::exchange(m_wasSearched, true)) {
            for (const auto& each : std::as_const(m_node)) {
                if (each.first.IsScalar() && each.first.Scalar() == key)
                    return std::make_shared<YamlValue>(each.second, *this);
            }
        }
        const YamlEntries::Entry* entry = entries().find(key);
        return entry ? std::make_shared<YamlValue>(entry->value, *this) : DynamicChild();
    }

    void visitKeys(const std::string* first,
                   const std::function<bool(const std::string&)>& visit) override
    {
        for (std::size_t i = first ? positionOf(*first) : 0; i < entries().inOrder().size(); ++i) {
            if (!visit(std::string(entries().inOrder()[i]->first)))
                return;
        }
    }

    std::size_t positionOf(const std::string& key) override { return entries().positionOf(key); }

    std::any takeEntry(const std::string& key) override
    {
        auto taken = std::make_shared<const YamlEntries::Named>(key, *entries().find(key));
        if (entries().repeats(taken->second.key, positionOf(key) + 1))
            refuseRepeated();
        m_node.remove(taken->second.key);
        if (!m_entries->remove(key))
            m_entries.reset();
        return taken;
    }

    void putEntry(const std::string& key, std::size_t position, std::any taken) override
    {
        const auto* old = std::any_cast<std::shared_ptr<const YamlEntries::Named>>(&taken);
        const YAML::Node keyNode = old ? keyFor(**old, key) : YAML::Node(key);
        const YAML::Node value = old ? (*old)->second.value : YAML::Node(YAML::NodeType::Null);
        position = std::min(position, size());
        if (entries().repeats(keyNode, position))
            refuseRepeated();
        if (m_isSpare && size() == 0)
            joinMemoryOf(value);
        // A non-const [] leaves an unseen entry, which would hide this one from the host. To
        // rebuild the map drops all of those, and is cheaper than a search for each of many keys.
        constexpr std::size_t mostSearches = 64;
        if (position < size() || ++m_additions == mostSearches)
            return rebuildWith(keyNode, value, position);
        if (m_additions < mostSearches && keyNode.IsScalar() && !entries().find(keyNode.Scalar()))
            m_node.remove(keyNode.Scalar());
        m_node.force_insert(keyNode, value);
        if (!m_entries->append(keyNode, value))
            m_entries.reset();
    }

    DynamicChild element(std::size_t index) override
    {
        return std::make_shared<YamlValue>(std::as_const(m_node)[index], *this);
    }

    std::any takeElements(std::size_t index, std::size_t count) override
    {
        auto taken = std::make_shared<Nodes>();
        for (std::size_t i = 0; i < count; ++i)
            taken->push_back(std::as_const(m_node)[index + i]);
        for (std::size_t i = index + count; i > index; --i)
            m_node.remove(i - 1);
        return taken;
    }

    void putElements(std::size_t index, std::any taken) override
    {
        const Nodes added =
            taken.has_value() ? *unpack(taken) : Nodes(1, YAML::Node(YAML::NodeType::Null));
        if (m_isSpare && size() == 0)
            joinMemoryOf(added.front());
        const std::any later = takeElements(index, size() - index);
        // A non-const [] past the end leaves an unseen element, which would hide all after it.
        while (m_node.remove(index)) {}
        for (const Nodes* nodes : {&added, unpack(later)}) {
            for (const YAML::Node& node : *nodes)
                m_node.push_back(node);
        }
    }

private:
    using Nodes = std::vector<YAML::Node>;
    struct Ancestor
    {
        YAML::Node node;
        std::shared_ptr<const Ancestor> parent;
    };

    static const Nodes* unpack(const std::any& taken)
    {
        return std::any_cast<const std::shared_ptr<Nodes>&>(taken).get();
    }

    /// Repeated keys are told apart by their order, so undo could not find them if that changed.
    [[noreturn]] static void refuseRepeated()
    {
        throw std::runtime_error("its key is repeated after it; remove the last of them first");
    }

    static YAML::Node keyFor(const YamlEntries::Named& old, const std::string& name)
    {
        const YAML::Node& key = old.second.key;
        if (name == old.first)
            return key;
        if (!key.IsScalar() || key.Scalar() != old.first)
            throw std::runtime_error("a key that is repeated, or is no scalar, cannot be renamed");
        YAML::Node renamed(name);
        renamed.SetTag(key.Tag());
        return renamed;
    }

    YAML::Node definedNode() const { return m_node.IsDefined() ? m_node : YAML::Node(); }

    YamlEntries& entries()
    {
        if (!m_entries || m_entries->inOrder().size() != size())
            m_entries = std::make_unique<YamlEntries>(m_node);
        return *m_entries;
    }

    /// When two documents meet, the receiver lists all the nodes of the other. This is the cheap
    /// way round, where this one is empty.
    void joinMemoryOf(const YAML::Node& node) const { static_cast<void>(node[m_node]); }

    /// The node stays in its place, and its aliases stay aliases.
    void become(const YAML::Node& other)
    {
        if (!m_node.IsDefined())
            throw std::runtime_error("it stands for a key that its document does not have");
        // A handle that was made by default has no node yet.
        const bool hasNode = m_node.is(m_node);
        if (!hasNode) {
            m_node.reset(YAML::Node(YAML::NodeType::Null));
            m_handle->reset(m_node);
        }
        if (!hasNode || (m_isSpare && m_node.IsNull()))
            joinMemoryOf(other);
        // Assignment also moves the handle, so it is given another.
        YAML::Node place(m_node);
        place = other;
        m_entries.reset();
    }

    void rebuildWith(const YAML::Node& key, const YAML::Node& value, std::size_t position)
    {
        const YamlEntries old(m_node);
        const std::string tag = m_node.Tag();
        const YAML::EmitterStyle::value style = m_node.Style();
        m_node = std::map<std::string, std::string>();
        m_node.SetTag(tag);
        m_node.SetStyle(style);
        for (std::size_t i = 0; i <= old.inOrder().size(); ++i) {
            if (i == position)
                m_node.force_insert(key, value);
            if (i < old.inOrder().size())
                m_node.force_insert(old.inOrder()[i]->second.key, old.inOrder()[i]->second.value);
        }
        m_entries.reset();
    }

    YAML::Node m_node;
    /// Set for a Node of the host's.
    YAML::Node* m_handle = nullptr;
    std::shared_ptr<const Ancestor> m_ancestors;
    std::unique_ptr<YamlEntries> m_entries;
    std::size_t m_additions = 0;
    bool m_isSpare = false;
    bool m_isRecursive = false;
    bool m_wasSearched = false;
};

/// So it is enough that any one file of a program includes this.
inline const bool hasYamlCpp =
    (registerDynamic<YAML::Node>(
         YamlValue::type(), [](YAML::Node& node) { return std::make_shared<YamlValue>(node); }),
     true);

} // namespace inspeqt::detail
