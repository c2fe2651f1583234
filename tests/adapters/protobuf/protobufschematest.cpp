#include "messages.h"

#include <inspeqt/draft.h>

#include <set>

using namespace inspeqt;
using namespace messages;
using support::Session;

class ProtobufSchemaTest : public QObject
{
    Q_OBJECT

    using Texts = std::vector<std::string>;

private Q_SLOTS:
    void keysOfEveryTypeAreSorted()
    {
        const std::pair<const char*, Texts> kinds[] = {
            {"sint32", {"-2147483648", "-10", "-9", "0", "9", "10"}},
            {"int64", {"-9223372036854775808", "9223372036854775807"}},
            {"fixed32", {"5", "4294967295"}},
            {"uint64", {"2", "18446744073709551615"}},
            {"bool", {"false", "true"}},
            {"string", {"", "10", "9", "a b"}},
        };
        for (const auto& [type, keys] : kinds) {
            const Loaded loaded(std::string("syntax = 'proto3'; message M { map<") + type
                                + ", int32> m = 1; }");
            Session s(Target::borrow(*loaded.message));
            for (auto key = keys.rbegin(); key != keys.rend(); ++key)
                IQ_VERIFY_OK(s["m"].insertKey(*key, Value::of(1)));
            QCOMPARE(s["m"].keys(), keys);
            IQ_VERIFY_FAILS(s["m"].insertKey(keys.back()), "");
        }
    }

    void ofAKeyThatWasParsedTwiceTheLastCounts()
    {
        const Loaded loaded(sceneSource(), "scene.Node");
        scene::Node later;
        (*later.mutable_labels())[10] = "X";
        QVERIFY(loaded.message->ParseFromString(bytesOf(level()) + bytesOf(later)));
        Session s(Target::borrow(*loaded.message));
        QCOMPARE(s["labels"].size(), std::size_t(2));
        IQ_COMPARE_TEXT(s["labels[10]"].text(), "X");
        IQ_VERIFY_OK(s["labels"].removeKey("10"));
        QCOMPARE(s["labels"].keys(), Texts{"-2"});
        IQ_VERIFY_OK(s.undo());
        IQ_COMPARE_TEXT(s["labels[10]"].text(), "X");
    }

    void everyNumberHasItsFullRange()
    {
        const Texts ranges[] = {
            {"int32 sint32 sfixed32", "-2147483648", "2147483647", "2147483648"},
            {"uint32 fixed32", "1", "4294967295", "-1"},
            {"int64 sint64 sfixed64", "-9223372036854775808", "9223372036854775807",
             "9223372036854775808"},
            {"uint64 fixed64", "1", "18446744073709551615", "18446744073709551616"},
            {"float", "-inf", "nan", "1e39"},
            {"double", "-0", "1.7976931348623157e+308", "1e309"},
        };
        for (const Texts& range : ranges) {
            for (const QByteArray& type : QByteArray::fromStdString(range[0]).split(' ')) {
                const Loaded loaded("syntax = 'proto3'; message M { " + type.toStdString()
                                    + " n = 1; }");
                Session s(Target::borrow(*loaded.message));
                for (const std::string& text : {range[1], range[2]}) {
                    IQ_VERIFY_OK(s["n"].setText(text));
                    IQ_COMPARE_TEXT(textOf(*loaded.message), "n: " + text);
                    IQ_COMPARE_TEXT(s["n"].text(), text);
                }
                IQ_VERIFY_FAILS(s["n"].setText(range[3]), "");
            }
        }
    }

    void undoRestoresTheHostsOwnInvalidText()
    {
        pb::FileDescriptorProto file;
        file.set_name("caf\xe9");
        Session s(Target::borrow(file));
        IQ_VERIFY_OK(s["name"].setValue("cafe"));
        IQ_VERIFY_OK(s.undo());
        IQ_COMPARE_TEXT(file.name(), "caf\xe9");
    }

    void proto2HasDefaultsClosedEnumsGroupsAndExtensions()
    {
        const Loaded loaded("syntax = 'proto2'; package p; enum E { A = 3; B = 4; }"
                            "message M { optional int32 n = 1 [default = 7];"
                            "  optional E e = 2 [default = B]; repeated E all = 3;"
                            "  optional group G = 4 { required bool on = 5; } extensions 9 to 20; }"
                            "extend M { optional string note = 9; repeated M more = 10; }",
                            "p.M");
        Session s(Target::borrow(*loaded.message));
        for (const char* path : {"n", "e", "g"})
            IQ_VERIFY_OK(s[path].setContentType(s[path].typeChoices().at(0)));
        IQ_VERIFY_OK(s["all"].append());
        IQ_VERIFY_OK(s["[\"p.note\"]"].setValue("x"));
        IQ_VERIFY_OK(s["[\"p.more\"]"].append());
        IQ_VERIFY_OK(s["[\"p.more\"][0][\"p.note\"]"].setValue("y"));
        IQ_VERIFY_OK(s["[\"p.more\"]"].duplicate(0));
        IQ_VERIFY_FAILS(s["e"].setValue(5), "not a value");
        IQ_VERIFY_FAILS(s["all[0]"].setValue(5), "not a value");
        IQ_COMPARE_TEXT(textOf(*loaded.message),
                        "n: 7 e: B all: A G { } [p.note]: \"x\" [p.more] { [p.note]: \"y\" } "
                        "[p.more] { [p.note]: \"y\" }");
        while (s.position > 0)
            IQ_VERIFY_OK(s.undo());
        IQ_COMPARE_TEXT(textOf(*loaded.message), "");
    }

    void commentsAreToolTips()
    {
        const Loaded loaded(sceneSource(), "scene.Node");
        Session s(Target::borrow(*loaded.message));
        IQ_COMPARE_TEXT(s["name"].metadata().value("ToolTip"), "What the outline shows.");
        IQ_COMPARE_TEXT(s["kind"].type()->enumerators()[1].metadata.value("ToolTip"),
                        "Casts \"light\".");
    }

    void aSchemaIsKnownByItsContent()
    {
        std::set<const Type*> types;
        for (int i = 0; i < 1000; ++i) {
            const std::string field = i % 2 == 0 ? "even" : "odd";
            const Loaded loaded("syntax = 'proto3'; message M { N n = 1; } message N { int32 "
                                + field + " = 1; }");
            Session s(Target::borrow(*loaded.message));
            IQ_VERIFY_OK(s["n"].setText('(' + field + "=1)"));
            types.insert(s["n"].type());
        }
        QCOMPARE(types.size(), std::size_t(2));
    }

    void undoAndDraftsOutliveThePool()
    {
        auto loaded = std::make_unique<Loaded>(sceneSource(), "scene.Node");
        QVERIFY(loaded->message->ParseFromString(bytesOf(level())));
        const Target target =
            Target::resolve([&] { return ObjectRef(loaded ? loaded->message.get() : nullptr); });
        Session s(target);
        IQ_VERIFY_OK(s["children"].remove(0));
        IQ_VERIFY_OK(s["path"].setValue("a"));
        Draft draft(target);
        IQ_VERIFY_OK(draft.status());
        const std::string saved = bytesOf(*loaded->message);

        loaded.reset();
        IQ_VERIFY_OK(Session(draft.target())["children[0].name"].setValue("torch"));
        loaded = std::make_unique<Loaded>(sceneSource(), "scene.Node");
        QVERIFY(loaded->message->ParseFromString(saved));
        UndoRecord applied;
        IQ_VERIFY_OK(draft.apply(&applied));
        IQ_COMPARE_TEXT(s["children[0].name"].text(), "torch");
        IQ_VERIFY_OK(applied.undo());
        IQ_VERIFY_OK(s.undo());
        IQ_VERIFY_OK(s.undo());
        IQ_COMPARE_TEXT(textOf(*loaded->message), textOf(level()));
        loaded.reset();
    }
};

IQ_TEST_CLASS(ProtobufSchemaTest);
#include "protobufschematest.moc"
