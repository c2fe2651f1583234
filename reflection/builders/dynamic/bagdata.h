#pragma once

// The state of a PropertyBag, which is also its DynamicValue.

#include <inspeqt/propertybag.h>

#include <optional>
#include <unordered_map>

namespace inspeqt::detail {

struct BagProperty
{
    DynamicMember member;
    /// It has a getter or else a value.
    PropertyBag::Getter get = {};
    PropertyBag::Setter set = {};
    Value value = {};
    Value defaultValue = {};
    std::function<std::vector<std::string>()> options = {};
    PropertyBag::Setter validate = {};
    std::function<void()> onChanged = {};
};

/// By the type's own copy constructor, where it has one.
Value wholeCopyOf(ObjectRef value);

class BagData final : public DynamicValue
{
public:
    using PropertyPtr = std::shared_ptr<BagProperty>;

    BagData() { m_alias.d = std::shared_ptr<BagData>(std::shared_ptr<void>(), this); }
    ~BagData() override { m_alias.d.reset(); }

    /// The caller shares it, because a getter or a setter may remove its own property.
    PropertyPtr find(std::string_view name) const;
    /// It replaces the property of its name, if there is one.
    void put(BagProperty property);
    void remove(const PropertyPtr& property);
    void clear();
    /// A call that is under way keeps this data, and must reach none of the host's functions.
    void close();
    /// Call it when members() has another answer.
    void reshape();
    /// Has the views refreshed, if any may be showing this.
    void announce() const;
    Target target();

    void assign(DynamicValue& other) override;
    DynamicMembers members() override;
    Value defaultOf(const std::string& name) override;
    std::vector<std::string> optionsOf(const std::string& name) override;
    Result validate(const std::string& name, ObjectRef value) override;
    void changed(const std::string& name) override;
    DynamicChild child(const std::string& name) override;
    Result setChild(const std::string& name, ObjectRef value) override;

    std::string title;
    std::vector<PropertyPtr> properties;

private:
    /// Its keys are the properties' own names.
    std::unordered_map<std::string_view, PropertyPtr> m_byName;
    std::optional<DynamicMembers> m_members;
    bool m_wasSeen = false;
    /// The object of target(): the same bag, at an address that a move does not change.
    PropertyBag m_alias;
    std::optional<Target> m_target;
};

} // namespace inspeqt::detail
