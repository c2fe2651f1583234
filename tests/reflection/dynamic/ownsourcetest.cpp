// A DynamicValue as a user would write it. The manual quotes it.

#include "support/session.h"

#include <inspeqt/draft.h>
#include <inspeqt/dynamic.h>
#include <inspeqt/json.h>

#include <stdexcept>

using namespace inspeqt;
using support::Session;

namespace ownsource {

struct Setting
{
    using Group = std::vector<Setting>;

    std::string name;
    std::variant<Group, double, std::string> value;
};

const Type& groupType();

class GroupValue : public DynamicValue
{
public:
    GroupValue() = default;
    explicit GroupValue(Setting& group)
        : m_group(&group)
    {
    }

    void assign(DynamicValue& other) override
    {
        *m_group = *static_cast<GroupValue&>(other).m_group;
    }

    DynamicMembers members() override
    {
        const Type* types[] = {&groupType(), &typeOf<double>(), &typeOf<std::string>()};
        std::vector<DynamicMember> list;
        for (const Setting& each : settings())
            list.push_back({each.name, types[each.value.index()], {{"NoSideEffects", ""}}});
        return {"Settings", std::move(list)};
    }

    DynamicChild child(const std::string& name) override
    {
        Setting& setting = find(name);
        if (const auto* number = std::get_if<double>(&setting.value))
            return Value::of(*number);
        if (const auto* text = std::get_if<std::string>(&setting.value))
            return Value::of(*text);
        return std::make_shared<GroupValue>(setting);
    }

    Result setChild(const std::string& name, ObjectRef value) override
    {
        if (const auto* text = value.as<const std::string>())
            find(name).value = *text;
        else if (const double number = *value.as<const double>(); number >= 0)
            find(name).value = number;
        else
            return Result::failure("it cannot be negative");
        return {};
    }

private:
    Setting::Group& settings() { return std::get<Setting::Group>(m_group->value); }
    Setting& find(const std::string& name)
    {
        for (Setting& each : settings()) {
            if (each.name == name)
                return each;
        }
        throw std::runtime_error("there is no such setting");
    }

    Setting m_own;
    Setting* m_group = &m_own;
};

const Type& groupType()
{
    static const Type& type = dynamicStruct("Group", [] { return std::make_shared<GroupValue>(); });
    return type;
}

Result registerSettings()
{
    return registerDynamic<Setting>(
        groupType(), [](Setting& root) { return std::make_shared<GroupValue>(root); });
}

/// Its one member is an int, whatever it gives.
struct Faulty
{
    std::function<DynamicChild()> give;
};

class FaultyValue : public DynamicValue
{
public:
    explicit FaultyValue(Faulty& host)
        : m_host(host)
    {
    }

    void assign(DynamicValue&) override {}
    DynamicMembers members() override { return {"Faulty", {{"count", &typeOf<int>()}}}; }
    DynamicChild child(const std::string&) override { return m_host.give(); }

private:
    Faulty& m_host;
};

Setting sample()
{
    return {"", Setting::Group{{"host", "lab"}, {"limits", Setting::Group{{"rate", 2.0}}}}};
}

} // namespace ownsource

class OwnSourceTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        using namespace ownsource;
        IQ_VERIFY_OK(registerSettings());
        IQ_VERIFY_FAILS(registerSettings(), "already reflected");
        IQ_VERIFY_OK(registerDynamic<Faulty>(
            groupType(), [](Faulty& host) { return std::make_shared<FaultyValue>(host); }));
    }

    void aTreeIsEditedSavedAndDrafted()
    {
        ownsource::Setting root = ownsource::sample();
        const std::string before = toJson(&root);
        Session s(Target::borrow(root));
        IQ_VERIFY_OK(s["limits.rate"].setValue(5));
        IQ_VERIFY_FAILS(s["limits.rate"].setValue(-1), "negative");
        IQ_VERIFY_OK(s[""].setText("(host=rig,limits=(rate=6))"));
        IQ_COMPARE_TEXT(s[""].text(), "(host=\"rig\",limits=(rate=6))");
        const std::string after = toJson(&root);
        IQ_VERIFY_OK(s.undo());
        IQ_VERIFY_OK(s.undo());
        IQ_COMPARE_TEXT(toJson(&root), before);

        Draft draft(Target::borrow(root));
        IQ_VERIFY_OK(Session::strictly(fromJson(after, draft.target())));
        IQ_COMPARE_TEXT(toJson(&root), before);
        IQ_VERIFY_OK(draft.apply());
        IQ_COMPARE_TEXT(toJson(&root), after);
    }

    void aFaultOfTheSourceIsAFailure()
    {
        ownsource::Faulty host{[] { return Value::of(1); }};
        Session s(Target::borrow(host));
        IQ_VERIFY_FAILS(s["count"].setValue(2), "cannot be changed");
        const std::pair<std::function<DynamicChild()>, const char*> faults[] = {
            {[] { return Value::of(1.5); }, "in place of"},
            {[] { return std::make_shared<ownsource::GroupValue>(); }, "in place of"},
            {[] { return Value(); }, "no longer there"},
            {[]() -> Value { throw std::runtime_error("offline"); }, "offline"},
        };
        for (const auto& [give, message] : faults) {
            host.give = give;
            IQ_VERIFY_FAILS(s["count"].status(), message);
            IQ_VERIFY_FAILS(s["count"].setValue(2), message);
            QVERIFY(!s["count"].value<int>());
        }
        QVERIFY(s.records.empty());
    }
};

IQ_TEST_CLASS(OwnSourceTest);
#include "ownsourcetest.moc"
