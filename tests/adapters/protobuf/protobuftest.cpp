#include "messages.h"

#include <inspeqt/draft.h>
#include <inspeqt/json.h>
#include <inspeqt/typebuilder.h>

using namespace inspeqt;
using namespace messages;
using support::Session;

namespace {

struct Stage
{
    scene::Node root;
    std::vector<scene::Node> spares;
    std::unique_ptr<pb::UninterpretedOption::NamePart> preview;
    std::unique_ptr<pb::Message> any;
};

} // namespace

class ProtobufTest : public QObject
{
    Q_OBJECT

    /// Calls `check` with level(): generated, on an arena, and of a schema read at run time.
    static void withEachKind(const std::function<void(pb::Message&)>& check)
    {
        scene::Node generated = level();
        pb::Arena arena;
        const Loaded loaded(sceneSource(), "scene.Node");
        for (pb::Message* message :
             {static_cast<pb::Message*>(&generated),
              static_cast<pb::Message*>(generated.New(&arena)), loaded.message.get()}) {
            QVERIFY(message->ParseFromString(bytesOf(level())));
            if (!QTest::currentTestFailed())
                check(*message);
        }
    }

    /// Each edit must do what protobuf's own calls do, and be undone and redone to the byte.
    struct Step
    {
        std::function<Result(Session&)> edit;
        std::function<void(scene::Node&)> expected;
    };
    static void checkSteps(const std::vector<Step>& steps)
    {
        withEachKind([&](pb::Message& message) {
            Session s(Target::borrow(message));
            std::vector<scene::Node> states{level()};
            const auto compare = [&] {
                IQ_COMPARE_TEXT(textOf(message), textOf(states.at(s.position)));
                IQ_COMPARE_TEXT(bytesOf(message), bytesOf(states.at(s.position)));
            };
            for (const Step& step : steps) {
                IQ_VERIFY_OK(Session::strictly(step.edit(s)));
                step.expected(states.emplace_back(scene::Node(states.back())));
                QCOMPARE(s.position + 1, states.size());
                compare();
            }
            for (int round = 0; round < 2 && !QTest::currentTestFailed(); ++round) {
                for (; s.position > 0; compare())
                    IQ_VERIFY_OK(s.undo());
                for (; s.position < s.records.size(); compare())
                    IQ_VERIFY_OK(s.redo());
            }
        });
    }

private Q_SLOTS:
    void initTestCase()
    {
        TypeBuilder<Stage> stage("Stage");
        stage.field("root", &Stage::root);
        stage.field("spares", &Stage::spares);
        stage.field("preview", &Stage::preview);
        stage.field("any", &Stage::any);
        IQ_VERIFY_OK(stage.registerType());
    }

    void pathsAreTheFieldsNames()
    {
        google::protobuf::FileDescriptorProto file;
        file.add_message_type()->set_name("Lamp");
        EditSession session({Target::borrow(file)});
        IQ_VERIFY_OK(session.handle("message_type[0].name").setValue("Light"));
        IQ_VERIFY_OK(session.handle("options").setText("(java_package=org.example)"));
        IQ_COMPARE_TEXT(
            textOf(file),
            "message_type { name: \"Light\" } options { java_package: \"org.example\" }");
    }

    void anUnsetMessageIsNotWrittenInto()
    {
        pb::FileDescriptorProto file;
        Session s(Target::borrow(file));
        IQ_VERIFY_FAILS(s["options.java_package"].setValue("a"), "options is not set");
        QVERIFY(!file.has_options());
    }

    void lookingSetsNothing()
    {
        withEachKind([](pb::Message& message) {
            Session s(Target::borrow(message));
            QVERIFY(!s[""].text().empty());
            QVERIFY(!toJson(&message).empty());
            QVERIFY(!s["power"].value<double>());
            QVERIFY(!s["children[0].prefab.name"].isValid());
            QVERIFY(!s["labels[3]"].isValid());
            QVERIFY(!s["power"].differsFromDefault());
            QVERIFY(s["children"].differsFromDefault());
            IQ_COMPARE_TEXT(bytesOf(message), bytesOf(level()));
        });
    }

    void scalarsAndPresence()
    {
        checkSteps({
            {[](Session& s) { return s["name"].setValue("cellar"); },
             [](scene::Node& n) { n.set_name("cellar"); }},
            {[](Session& s) { return s["power"].setValue(0); },
             [](scene::Node& n) { n.set_power(0); }},
            {[](Session& s) { return s["children[1].power"].resetToDefault(); },
             [](scene::Node& n) { n.mutable_children(1)->clear_power(); }},
            {[](Session& s) { return s["id"].setText("00FF 10"); },
             [](scene::Node& n) { n.set_id(std::string("\0\xff\x10", 3)); }},
            {[](Session& s) { return s["kind"].setText("LIGHT"); },
             [](scene::Node& n) { n.set_kind(scene::Node::LAMP); }},
            {[](Session& s) { return s["kind"].setValue(-7); },
             [](scene::Node& n) { n.set_kind(static_cast<scene::Node::Kind>(-7)); }},
            {[](Session& s) { return s[""].resetToDefault(); },
             [](scene::Node& n) { addUnknown(n = {}, 1); }},
        });
    }

    void aCaseOfAOneofComesBackWhole()
    {
        checkSteps({
            {[](Session& s) { return s["prefab.children[0].name"].setValue("floor"); },
             [](scene::Node& n) { n.mutable_prefab()->mutable_children(0)->set_name("floor"); }},
            {[](Session& s) { return s["path"].setValue("a.scene"); },
             [](scene::Node& n) { n.set_path("a.scene"); }},
            {[](Session& s) { return s["prefab"].setValue(scene::Node(level().children(1))); },
             [](scene::Node& n) {
                 n.mutable_prefab()->set_name("lamp");
                 n.mutable_prefab()->set_power(60);
             }},
            {[](Session& s) { return s["prefab"].setValue(nullptr); },
             [](scene::Node& n) { n.clear_prefab(); }},
        });
        checkSteps({{[](Session& s) { return s[""].setText("(path=b)"); },
                     [](scene::Node& n) { n.set_path("b"); }}});
        checkSteps({{[](Session& s) { return s["prefab"].resetToDefault(); },
                     [](scene::Node& n) { n.clear_prefab(); }}});
    }

    void aCancelledPreviewBringsTheOtherCaseBack()
    {
        withEachKind([](pb::Message& message) {
            Session s(Target::borrow(message));
            IQ_VERIFY_OK(s["path"].setText("a", EditPhase::Preview));
            IQ_VERIFY_OK(s["path"].setText("ab", EditPhase::Preview));
            IQ_VERIFY_OK(s["path"].cancelPreview());
            IQ_COMPARE_TEXT(textOf(message), textOf(level()));
        });
    }

    void repeatedFields()
    {
        checkSteps({
            {[](Session& s) { return s["children"].move(0, 1); },
             [](scene::Node& n) { n.mutable_children()->SwapElements(0, 1); }},
            {[](Session& s) { return s["children"].duplicate(1); },
             [](scene::Node& n) {
                 *n.add_children() = n.children(1);
                 n.mutable_children()->SwapElements(2, 3);
             }},
            {[](Session& s) { return s["children"].remove(0); },
             [](scene::Node& n) { n.mutable_children()->DeleteSubrange(0, 1); }},
            {[](Session& s) { return s["children"].append(); },
             [](scene::Node& n) { n.add_children(); }},
            {[](Session& s) { return s["children"].setText("((name=gate))"); },
             [](scene::Node& n) {
                 n.mutable_children()->DeleteSubrange(1, 3);
                 n.mutable_children(0)->set_name("gate");
             }},
            {[](Session& s) { return s["children"].clear(); },
             [](scene::Node& n) { n.clear_children(); }},
            {[](Session& s) { return s["layers"].insert(1); },
             [](scene::Node& n) {
                 n.set_layers(1, 0);
                 n.add_layers(5);
             }},
            {[](Session& s) { return s["layers[0]"].setValue(-9); },
             [](scene::Node& n) { n.set_layers(0, -9); }},
        });
    }

    void maps()
    {
        checkSteps({
            {[](Session& s) { return s["links[\"exit\"].name"].setValue("yard"); },
             [](scene::Node& n) { n.mutable_links()->at("exit").set_name("yard"); }},
            {[](Session& s) { return s["links"].renameKey("exit", "out"); },
             [](scene::Node& n) {
                 (*n.mutable_links())["out"] = scene::Node(n.links().at("exit"));
                 n.mutable_links()->erase("exit");
             }},
            {[](Session& s) { return s["links"].insertKey("in"); },
             [](scene::Node& n) { (*n.mutable_links())["in"]; }},
            {[](Session& s) { return s["links[\"in\"].labels"].setText("((1,one))"); },
             [](scene::Node& n) { (*n.mutable_links()->at("in").mutable_labels())[1] = "one"; }},
            {[](Session& s) { return s["links"].removeKey("out"); },
             [](scene::Node& n) { n.mutable_links()->erase("out"); }},
            {[](Session& s) { return s["labels[-2]"].setValue("b"); },
             [](scene::Node& n) { (*n.mutable_labels())[-2] = "b"; }},
            {[](Session& s) { return s["links"].setText("((a,(name=b)))"); },
             [](scene::Node& n) {
                 n.clear_links();
                 (*n.mutable_links())["a"].set_name("b");
             }},
            {[](Session& s) { return s["labels"].clear(); },
             [](scene::Node& n) { n.clear_labels(); }},
        });
    }

    void theHostsMapFollowsEachEdit()
    {
        scene::Node node = level();
        Session s(Target::borrow(node));
        for (const char* name : {"a", "b"}) {
            IQ_VERIFY_OK(s["links[\"exit\"].name"].setValue(name));
            IQ_COMPARE_TEXT(node.links().at("exit").name(), name);
        }
        node.mutable_links()->at("exit").set_power(3);
        IQ_COMPARE_TEXT(s["links[\"exit\"].power"].text(), "3");
        IQ_VERIFY_OK(s.undo());
        IQ_COMPARE_TEXT(node.links().at("exit").name(), "a");
    }

    void whatIsRefusedChangesNothing()
    {
        withEachKind([](pb::Message& message) {
            Session s(Target::borrow(message));
            for (const char* text : {"\xff", "\xc3", "\xc0\x80", "\xed\xa0\x80"}) {
                for (const char* path : {"name", "path", "labels[10]"})
                    IQ_VERIFY_FAILS(s[path].setValue(text), "UTF-8");
                IQ_VERIFY_FAILS(s["links"].insertKey(text), "UTF-8");
                IQ_VERIFY_FAILS(s["links"].renameKey("exit", text), "UTF-8");
            }
            IQ_VERIFY_FAILS(s["id"].setText("abc"), "hexadecimal");
            IQ_VERIFY_FAILS(s["kind"].setValue(std::int64_t(1) << 32), "not a value");
            IQ_VERIFY_FAILS(s[""].setText("(path=a,prefab=(name=b))"), "only one of");
            IQ_COMPARE_TEXT(textOf(message), textOf(level()));
            QVERIFY(s.records.empty());
            IQ_VERIFY_OK(s["name"].setValue("caf\xc3\xa9 \xf0\x9f\x92\xa1"));
        });
    }

    void aDraftKeepsUnknownFieldsWithTheirElements()
    {
        withEachKind([](pb::Message& message) {
            Draft draft(Target::borrow(message));
            IQ_VERIFY_OK(draft.status());
            Session s(draft.target());
            IQ_VERIFY_OK(s["children"].move(0, 1));
            IQ_VERIFY_OK(s["children"].remove(2));
            IQ_VERIFY_OK(s["links"].renameKey("exit", "out"));
            IQ_VERIFY_OK(s["path"].setValue("a"));
            IQ_COMPARE_TEXT(bytesOf(message), bytesOf(level()));
            const std::string edited = textOf(*draft.target().object().as<pb::Message>());
            UndoRecord record;
            IQ_VERIFY_OK(draft.apply(&record));
            IQ_COMPARE_TEXT(textOf(message), edited);
            IQ_VERIFY_OK(record.undo());
            IQ_COMPARE_TEXT(textOf(message), textOf(level()));
        });
    }

    void jsonAndValueTextCarryTheKnownFields()
    {
        withEachKind([](pb::Message& message) {
            scene::Node known = level();
            known.DiscardUnknownFields();
            known.mutable_links()->at("exit").DiscardUnknownFields();
            const std::unique_ptr<pb::Message> loaded(message.New());
            IQ_VERIFY_OK(Session::strictly(fromJson(toJson(&message), *loaded)));
            IQ_COMPARE_TEXT(textOf(*loaded), textOf(known));
            loaded->Clear();
            IQ_VERIFY_OK(Session(Target::borrow(*loaded))[""].setText(
                Session(Target::borrow(message))[""].text()));
            IQ_COMPARE_TEXT(textOf(*loaded), textOf(known));
        });
    }

    void aDuplicateInADraftHasItsUnknownFields()
    {
        withEachKind([](pb::Message& message) {
            Draft draft(Target::borrow(message));
            Session s(draft.target());
            IQ_VERIFY_OK(s["children"].duplicate(0));
            const std::string edited = textOf(*draft.target().object().as<pb::Message>());
            IQ_VERIFY_OK(draft.apply());
            IQ_COMPARE_TEXT(textOf(message), edited);
        });
    }

    void aDraftSwitchesAOneofEitherWay()
    {
        withEachKind([](pb::Message& message) {
            Draft draft(Target::borrow(message));
            IQ_VERIFY_OK(Session(draft.target())["path"].setValue("a"));
            IQ_VERIFY_OK(draft.revert());
            IQ_COMPARE_TEXT(Session(draft.target())["prefab.name"].text(), "room");
            for (const auto& [path, text] : {std::pair("path", "b"), {"prefab", "(name=c)"}}) {
                IQ_VERIFY_OK(Session(draft.target())[path].setText(text));
                IQ_VERIFY_OK(draft.apply());
                IQ_COMPARE_TEXT(toJson(&message), toJson(draft.target()));
            }
            IQ_COMPARE_TEXT(Session(Target::borrow(message))["prefab.name"].text(), "c");
        });
    }

    void aScriptThatFailsIsTakenBackWithTheUnknownFields()
    {
        withEachKind([](pb::Message& message) {
            Session s(Target::borrow(message));
            const std::string edits = "arrayRemove(children, 0); path = \"a\"; children[0] = "
                                      "children[1]; mapRemove(links, \"exit\");";
            IQ_VERIFY_FAILS(Script(edits + "layers[9] = 1").run(s.session), "2 elements");
            IQ_COMPARE_TEXT(textOf(message), textOf(level()));
            IQ_VERIFY_OK(Script(edits).run(s.session));
            IQ_VERIFY_OK(s.undo());
            IQ_COMPARE_TEXT(textOf(message), textOf(level()));
        });
    }

    void scripts()
    {
        checkSteps({{[](Session& s) {
                         return Script("children[1].power *= 2; arrayAdd(layers, labels[10] == "
                                       "\"ten\" ? 1 : 0); path = prefab.name; kind = LAMP")
                             .run(s.session);
                     },
                     [](scene::Node& n) {
                         n.mutable_children(1)->set_power(120);
                         n.add_layers(1);
                         n.set_path("room");
                         n.set_kind(scene::Node::LAMP);
                     }}});
    }

    void severalMessagesAreEditedTogether()
    {
        scene::Node first = level();
        scene::Node second;
        Session s({Target::borrow(first), Target::borrow(second)});
        QVERIFY(s["name"].isMixed());
        QVERIFY(!s["power"].isMixed());
        IQ_VERIFY_OK(s["path"].setValue("a"));
        IQ_VERIFY_OK(s["children"].append());
        QVERIFY(first.path() == "a" && second.path() == "a" && second.children_size() == 1);
        IQ_VERIFY_OK(s.undo());
        IQ_VERIFY_OK(s.undo());
        IQ_COMPARE_TEXT(textOf(first) + textOf(second), textOf(level()));
    }

    void messagesInAReflectedStruct()
    {
        Stage stage{level(), {level(), {}}, nullptr, std::make_unique<scene::Node>(level())};
        Session s(Target::borrow(stage));
        IQ_VERIFY_OK(s["root.children[0].name"].setValue("gate"));
        IQ_VERIFY_OK(s["spares"].duplicate(0));
        IQ_VERIFY_OK(s["spares"].remove(0));
        IQ_COMPARE_TEXT(textOf(stage.spares[0]), textOf(level()));
        IQ_VERIFY_OK(s["preview"].setText("(name_part=new)"));
        IQ_COMPARE_TEXT(stage.preview->name_part(), "new");
        IQ_VERIFY_OK(s["any.path"].setValue("a"));
        IQ_VERIFY_OK(Session::strictly(fromJson(toJson(&stage), stage)));
        IQ_VERIFY_OK(s["any"].setValue(nullptr));
        Stage loaded;
        IQ_VERIFY_OK(Session::strictly(fromJson(toJson(&stage), loaded)));
        IQ_COMPARE_TEXT(toJson(&loaded), toJson(&stage));
        IQ_VERIFY_OK(s["root"].resetToDefault());
        while (s.position > 0)
            IQ_VERIFY_OK(s.undo());
        for (const pb::Message* message :
             std::vector<const pb::Message*>{&stage.root, stage.spares.data(), stage.any.get()})
            IQ_COMPARE_TEXT(textOf(*message), textOf(level()));
        QVERIFY(!stage.preview);
    }
};

IQ_TEST_CLASS(ProtobufTest);
#include "protobuftest.moc"
