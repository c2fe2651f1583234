#include "documentchecks.h"
#include "manifests.h"

#include <inspeqt/adapters/yamlcpp.h>
#include <inspeqt/draft.h>
#include <inspeqt/json.h>

using namespace inspeqt;
using support::Session;

namespace {

const char oddYaml[] = "base: &base {hex: 0x1f, big: 1_000, top: .inf, half: +.5, on: yes}\n"
                       "same: *base\n"
                       "quoted: ['123', \"true\", !!str 4, plain, !!int 5]\n"
                       "tagged: !point {x: !metres 1}\n"
                       "list:\n  - &one 1\n  - *one\n  - ~\n"
                       "7: seven\n"
                       "~: nothing\n"
                       "[1, 2]: pair\n";

/// What yaml-cpp emits, and what it does not: which scalars are quoted.
std::string yamlDump(const YAML::Node& root)
{
    std::string text = YAML::Dump(root) + '\n';
    const std::function<void(const YAML::Node&)> visit = [&](const YAML::Node& node) {
        text += node.Tag() == "!" ? 'q' : '.';
        for (const auto& each : node)
            visit(node.IsMap() ? each.second : YAML::Node(each));
    };
    visit(root);
    return text;
}

} // namespace

class YamlTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aPanelEditsIt()
    {
        YAML::Node config = YAML::Load(documents::sample);
        documents::checkInPanel(config, [&] { return yamlDump(config); });
    }

    void randomEditsAreUndone()
    {
        for (const char* text : {documents::sample, oddYaml}) {
            YAML::Node node;
            documents::checkRandomEdits(
                Target::borrow(node), "", [&] { node.reset(YAML::Load(text)); },
                [&] { return yamlDump(node); });
        }
    }

    void randomEditsOfAMemberAreUndone()
    {
        manifests::Job job;
        documents::checkRandomEdits(
            Target::borrow(job), "with", [&] { job.with.reset(YAML::Load(documents::sample)); },
            [&] { return yamlDump(job.with); });
    }

    void scalarsHaveTheKindsThatTheySpell()
    {
        YAML::Node node = YAML::Load(oddYaml);
        const std::string before = yamlDump(node);
        const Session s(Target::borrow(node));
        IQ_COMPARE_TEXT(s["same"].text(), "(hex=31,big=1000,top=inf,half=0.5,on=true)");
        IQ_COMPARE_TEXT(s["quoted"].text(), "(\"123\",\"true\",\"4\",\"plain\",5)");
        IQ_COMPARE_TEXT(s[""].entry("7").text(), "seven");
        IQ_COMPARE_TEXT(s[""].entry("~").text(), "nothing");
        IQ_COMPARE_TEXT(s[""].entry("[1, 2]").text(), "pair");
        QVERIFY(!s["absent.deeper"].isValid());
        QVERIFY(!s["list[3]"].isValid());
        IQ_COMPARE_TEXT(yamlDump(node), before);
    }

    void undoBringsBackASpelling()
    {
        YAML::Node node = YAML::Load(oddYaml);
        Session s(Target::borrow(node));
        std::vector<std::string> states{yamlDump(node)};
        for (const auto& [path, text] : {std::pair("base.hex", "32"),
                                         {"base.hex", "-1.5"},
                                         {"base.big", "1"},
                                         {"base.top", "2"},
                                         {"base.on", "false"},
                                         {"quoted[0]", "456"},
                                         {"quoted[1]", "word"},
                                         {"quoted[3]", "9"},
                                         {"quoted[4]", "0.5"},
                                         {"tagged", "array(1)"},
                                         {"tagged", "null"}}) {
            IQ_VERIFY_OK(s[path].setText(text));
            states.push_back(yamlDump(node));
        }
        QCOMPARE(node["same"]["hex"].as<double>(), -1.5);
        documents::checkUndoAndRedo(s, [&] { return yamlDump(node); }, states);
    }

    void aStringThatIsWrittenIsEmittedAsOne()
    {
        YAML::Node node = YAML::Load("[a, 'b', '1']");
        const Session s(Target::borrow(node));
        IQ_VERIFY_OK(s["[0]"].setValue("123"));
        IQ_VERIFY_OK(s["[1]"].setValue("true"));
        IQ_VERIFY_OK(s["[2]"].setValue("null"));
        YAML::Node again = YAML::Load(YAML::Dump(node));
        IQ_COMPARE_TEXT(Session(Target::borrow(again))[""].text(), "(\"123\",\"true\",\"null\")");
    }

    void theHostsHandlesFollow()
    {
        YAML::Node node = YAML::Load("a: {b: 1}\nc: 2");
        const YAML::Node inner = node["a"]["b"];
        Session s(Target::borrow(node));
        IQ_VERIFY_OK(s["a"].setContentType(&typeOf<bool>()));
        IQ_VERIFY_OK(s[""].move(1, 0));
        IQ_VERIFY_OK(s.undo());
        IQ_VERIFY_OK(s.undo());
        IQ_VERIFY_OK(s["a.b"].setValue(5));
        QCOMPARE(inner.as<int>(), 5);
    }

    void aDuplicateIsNoAlias()
    {
        YAML::Node node = YAML::Load("- {a: 1}");
        const Session s(Target::borrow(node));
        IQ_VERIFY_OK(s[""].duplicate(0));
        IQ_VERIFY_OK(s["[1].a"].setValue(2));
        QCOMPARE(node[0]["a"].as<int>(), 1);
    }

    void aRecursiveAliasEndsTheWalk()
    {
        YAML::Node node = YAML::Load("&top {n: 1, twice: [*top, *top], name: far}");
        const std::string before = YAML::Dump(node);
        Bench bench(node);
        bench.view().expandAll();
        bench.panel.setSearchText(u"far"_s);
        QTRY_VERIFY(!bench.panel.isSearching());
        QVERIFY(bench.shownLabels().contains(u"name"_s));
        bench.panel.setSearchText({});
        bench.enter("n", u"2"_s);
        QCOMPARE(node["twice"][1]["n"].as<int>(), 2);
        bench.stack().undo();
        Result saved;
        toJson(&node, &saved);
        IQ_VERIFY_FAILS(saved, "alias");
        IQ_COMPARE_TEXT(YAML::Dump(node), before);
    }

    void repeatedKeysAreToldApart()
    {
        YAML::Node node = YAML::Load("{a: 1, b: 2, a: 3}");
        Session s(Target::borrow(node));
        IQ_VERIFY_OK(s[""].entry("a (2)").setValue(4));
        IQ_VERIFY_FAILS(s[""].removeKey("a"), "repeated");
        IQ_VERIFY_FAILS(s[""].move(2, 0), "repeated");
        IQ_VERIFY_FAILS(s[""].renameKey("a (2)", "c"), "repeated");
        IQ_COMPARE_TEXT(YAML::Dump(node), "{a: 1, b: 2, a: 4}");
        IQ_VERIFY_OK(s[""].clear());
        IQ_VERIFY_OK(s.undo());
        IQ_VERIFY_OK(s.undo());
        IQ_COMPARE_TEXT(YAML::Dump(node), "{a: 1, b: 2, a: 3}");
    }

    void whatALookUpLeftHidesNothing()
    {
        YAML::Node node = YAML::Load("{list: [1]}");
        QVERIFY(!node["ghost"] && !node["list"][1]);
        const Session s(Target::borrow(node));
        QCOMPARE(s[""].size(), std::size_t(1));
        IQ_VERIFY_OK(s[""].insertKey("ghost", Value::of(3)));
        IQ_VERIFY_OK(s["list"].append(Value::of(2)));
        QCOMPARE(node["ghost"].as<int>(), 3);
        QCOMPARE(node["list"].as<std::vector<int>>(), (std::vector{1, 2}));
    }

    void aNodeThatIsNotThereIsLeftAlone()
    {
        YAML::Node document = YAML::Load("{a: 1}");
        YAML::Node undefined = document["b"];
        YAML::Node zombie = std::as_const(document)["c"];
        for (YAML::Node* node : {&undefined, &zombie}) {
            const Session s(Target::borrow(*node));
            IQ_COMPARE_TEXT(s[""].text(), "None");
            IQ_VERIFY_FAILS(s[""].setText("1"), "does not have");
        }
        IQ_COMPARE_TEXT(YAML::Dump(document), "{a: 1}");

        YAML::Node empty;
        Session s(Target::borrow(empty));
        IQ_VERIFY_OK(s[""].setText("{\"a\":[1]}"));
        QCOMPARE(empty["a"][0].as<int>(), 1);
        IQ_VERIFY_OK(s.undo());
        QVERIFY(empty.IsNull());
    }

    void aLargeMapIsWrittenWhole()
    {
        std::string text;
        for (int i = 0; i < 10'000; ++i)
            text += (i == 0 ? "{\"k" : ",\"k") + std::to_string(i) + "\":" + std::to_string(i);
        YAML::Node node(YAML::NodeType::Map);
        Session s(Target::borrow(node));
        IQ_VERIFY_OK(s[""].setText(text + '}'));
        const std::string full = YAML::Dump(node);
        QCOMPARE(node["k9999"].as<int>(), 9999);
        IQ_VERIFY_OK(s[""].move(9999, 0));
        IQ_VERIFY_OK(s[""].clear());
        IQ_VERIFY_OK(s.undo());
        IQ_VERIFY_OK(s.undo());
        QVERIFY(YAML::Dump(node) == full);
        IQ_VERIFY_OK(s.undo());
        QCOMPARE(node.size(), std::size_t(0));
    }

    void aVectorOfNodesKeepsItsNodes()
    {
        const YAML::Node document = YAML::Load("[a, [b], {c: 1}, d]");
        manifests::Pipeline pipeline;
        for (const auto& each : document) {
            pipeline.steps.push_back(YAML::Node(each));
            pipeline.jobs.push_back({1, YAML::Node(each)});
        }
        for (const char* path : {"steps", "jobs"}) {
            Session s(Target::borrow(pipeline));
            const auto dump = [&] { return s[path].text(); };
            std::vector<std::string> states{dump()};
            const std::function<Result()> edits[] = {
                [&] { return s[path].remove(0); }, [&] { return s[path].move(2, 0); },
                [&] { return s[path].insert(1); }, [&] { return s[path].duplicate(2); }};
            for (const auto& edit : edits) {
                IQ_VERIFY_OK(edit());
                states.push_back(dump());
                IQ_COMPARE_TEXT(YAML::Dump(document), "[a, [b], {c: 1}, d]");
            }
            documents::checkUndoAndRedo(s, dump, states);
        }
        IQ_COMPARE_TEXT(Value::of(pipeline.steps).text(), "(\"d\",None,(\"b\"),(\"b\"),(c=1))");
    }

    void copiesOfAStructShareNoNode()
    {
        manifests::Pipeline pipeline{{YAML::Load("{a: 1}")}, {{1, YAML::Load("{a: 0x1}")}}};
        Draft draft(Target::borrow(pipeline));
        const Session copy(draft.target());
        IQ_VERIFY_OK(copy["jobs[0].with.a"].setValue(2));
        IQ_VERIFY_OK(copy["steps[0].a"].setValue(2));
        IQ_COMPARE_TEXT(YAML::Dump(pipeline.jobs[0].with), "{a: 0x1}");
        IQ_COMPARE_TEXT(YAML::Dump(pipeline.steps[0]), "{a: 1}");
        IQ_VERIFY_OK(draft.apply());
        IQ_COMPARE_TEXT(YAML::Dump(pipeline.jobs[0].with), "{a: 2}");

        const Session s(Target::borrow(pipeline));
        IQ_VERIFY_OK(s["jobs"].duplicate(0));
        IQ_VERIFY_OK(s["jobs[1].with.a"].setValue(3));
        IQ_COMPARE_TEXT(YAML::Dump(pipeline.jobs[0].with), "{a: 2}");
    }

    void aDraftAppliesAChangeOnceHoweverManyAliasesItHas()
    {
        const std::vector<std::function<Result(const PropertyHandle&)>> changes = {
            [](const PropertyHandle& list) { return list.duplicate(0); },
            [](const PropertyHandle& list) { return list.insert(0); },
            [](const PropertyHandle& list) { return list.remove(0); },
            [](const PropertyHandle& list) { return list.move(0, 1); },
            [](const PropertyHandle& list) { return list.setText("[7, 8, 9]"); }};
        const char* const text = "{a: &x {l: &l [1, 2], m: *l}, b: *x, c: *l}";
        for (const char* path : {"a.l", "b.m", "c"}) {
            for (const auto& change : changes) {
                YAML::Node direct = YAML::Load(text);
                IQ_VERIFY_OK(change(Session(Target::borrow(direct))[path]));
                YAML::Node node = YAML::Load(text);
                Draft draft(Target::borrow(node));
                IQ_VERIFY_OK(change(Session(draft.target())[path]));
                UndoRecord record;
                IQ_VERIFY_OK(draft.apply(&record));
                IQ_COMPARE_TEXT(YAML::Dump(node), YAML::Dump(direct));
                QVERIFY(!draft.isChanged());
                IQ_COMPARE_TEXT(Session(draft.target())[""].text(),
                                Session(Target::borrow(direct))[""].text());
                IQ_VERIFY_OK(record.undo());
                IQ_COMPARE_TEXT(YAML::Dump(node), YAML::Dump(YAML::Load(text)));
            }
        }
    }

    void aDraftRefusesWhatWasRearrangedThroughTwoAliases()
    {
        YAML::Node node = YAML::Load("{a: &l [1, 2, 3], b: *l}");
        const std::string before = YAML::Dump(node);
        Draft draft(Target::borrow(node));
        const Session copy(draft.target());
        IQ_VERIFY_OK(copy["a"].move(0, 2));
        IQ_VERIFY_OK(copy["b"].duplicate(0));
        QCOMPARE(draft.apply().kind(), Result::Kind::Conflict);
        IQ_COMPARE_TEXT(YAML::Dump(node), before);
    }

    void aSelectionEditsWhatItSharesOnce()
    {
        const YAML::Node node = YAML::Load("{one: {v: &l [1, 2, 3]}, two: {v: *l}}");
        YAML::Node one = node["one"];
        YAML::Node two = node["two"];
        Session s({Target::borrow(one), Target::borrow(two)});
        IQ_VERIFY_OK(s["v"].remove(0));
        IQ_COMPARE_TEXT(YAML::Dump(one), "{v: [2, 3]}");
        IQ_VERIFY_OK(s.undo());
        IQ_COMPARE_TEXT(YAML::Dump(two), "{v: [1, 2, 3]}");
    }

    void aDuplicateKeepsTagsAndSpellings()
    {
        YAML::Node node =
            YAML::Load("{list: [!Task {name: !Ref x, mode: 0o755, on: yes, [1, 2]: p}]}");
        const Session s(Target::borrow(node));
        const std::string task = YAML::Dump(node["list"][0]);
        IQ_VERIFY_OK(s["list"].duplicate(0));
        IQ_COMPARE_TEXT(YAML::Dump(node["list"][1]), task);
        IQ_VERIFY_OK(s["list[1].mode"].setValue(1));
        IQ_COMPARE_TEXT(YAML::Dump(node["list"][0]), task);
        IQ_VERIFY_OK(s[""].duplicate(0));
        IQ_COMPARE_TEXT(YAML::Dump(node[s[""].keys().at(1)]), YAML::Dump(node["list"]));
    }
};

IQ_TEST_CLASS(YamlTest);
#include "yamltest.moc"
