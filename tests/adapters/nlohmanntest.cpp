#include "configs.h"
#include "documentchecks.h"

#include <inspeqt/adapters/nlohmann.h>
#include <inspeqt/json.h>
#include <inspeqt/listing.h>
#include <inspeqt/tabledocument.h>
#include <inspeqt/tableeditor.h>

using namespace inspeqt;
using support::Session;

class NlohmannTest : public QObject
{
    Q_OBJECT

    template <class Json>
    static void checkEveryOperationAndItsUndo()
    {
        Json json =
            Json::parse("{\"name\":\"api\",\"ports\":[80,443],\"tls\":{\"on\":true},\"x\":null}");
        Session s(Target::borrow(json));
        std::vector<std::string> states{json.dump()};
        const std::function<Result()> edits[] = {
            [&] { return s["ports[1]"].setValue(8443); },
            [&] { return s["name"].setText("web"); },
            [&] { return s["tls.on"].setValue(false); },
            [&] { return s["x"].setText("[1,{\"a\":2.5}]"); },
            [&] { return s["ports"].append(); },
            [&] { return s["ports"].move(0, 2); },
            [&] { return s["x"].duplicate(1); },
            [&] { return s["x"].remove(0); },
            [&] { return s[""].renameKey("name", "title"); },
            [&] { return s["tls"].insertKey("cert", Value::of(std::string("a.pem"))); },
            [&] { return s[""].removeKey("ports"); },
            [&] { return s["tls"].setContentType(&typeOf<std::string>()); },
            [&] { return s[""].clear(); },
        };
        for (const auto& edit : edits) {
            IQ_VERIFY_OK(edit());
            QVERIFY(json.dump() != states.back());
            states.push_back(json.dump());
        }
        IQ_COMPARE_TEXT(
            nlohmann::json::parse(states[11]).dump(),
            nlohmann::json::parse("{\"title\":\"web\",\"tls\":{\"on\":false,\"cert\":\"a.pem\"},"
                                  "\"x\":[{\"a\":2.5},{\"a\":2.5}]}")
                .dump());
        documents::checkUndoAndRedo(s, [&] { return json.dump(); }, states);
    }

    static void checkSavedInTable(const configs::Plugin& plugin, TableFormat format)
    {
        const Type* type = &typeOf<configs::Plugin>();
        const char* const row = "[\"first\"]";
        TableDocument table;
        IQ_VERIFY_OK(table.load("Name,order\nfirst,1\n", {.rowType = type}));
        IQ_VERIFY_OK(Session(table.target())[row].setValue(plugin));
        const SavedTable saved = table.save(format);
        IQ_VERIFY_OK(saved.outcome);
        IQ_VERIFY_OK(
            Session::strictly(table.load(saved.text, {.rowType = type, .format = format})));
        const auto loaded = Session(table.target())[row].value<configs::Plugin>();
        IQ_COMPARE_TEXT(toJson(loaded.value_or(configs::Plugin())), toJson(plugin));
    }

private Q_SLOTS:
    void everyOperationIsUndone() { checkEveryOperationAndItsUndo<nlohmann::json>(); }
    void anOrderedObjectKeepsItsOrder() { checkEveryOperationAndItsUndo<nlohmann::ordered_json>(); }

    void aPanelEditsIt()
    {
        nlohmann::json json = nlohmann::json::parse(documents::sample);
        documents::checkInPanel(json, [&] { return json.dump(); });
    }

    void randomEditsAreUndone()
    {
        nlohmann::ordered_json json;
        documents::checkRandomEdits(
            Target::borrow(json), "",
            [&] { json = nlohmann::ordered_json::parse(documents::sample); },
            [&] { return json.dump(); });
        configs::Plugin plugin;
        documents::checkRandomEdits(
            Target::borrow(plugin), "settings",
            [&] { plugin.settings = nlohmann::json::parse(documents::sample); },
            [&] { return plugin.settings.dump(); });
    }

    void lookingWritesNothing()
    {
        nlohmann::json json = nlohmann::json::parse(documents::sample);
        const std::string before = json.dump();
        const Session s(Target::borrow(json));
        for (const char* path : {"absent", "x.inside", "x[0]", "ports[9]", "name.first"}) {
            QVERIFY(!s[path].isValid());
            QVERIFY(!s[path].setValue(1));
        }
        std::string listing;
        IQ_VERIFY_OK(appendListing(listing, Target::borrow(json)));
        QVERIFY2(listing.find("ports[2].udp[0]") != std::string::npos, listing.c_str());
        IQ_COMPARE_TEXT(json.dump(), before);
    }

    void oddValuesComeBack()
    {
        nlohmann::json json{std::nan(""), -HUGE_VAL, 18446744073709551615ULL, 2.0, -0.0, "\xff"};
        Session s(Target::borrow(json));
        IQ_VERIFY_FAILS(s["[2]"].setText("18446744073709551616"), "size");
        IQ_VERIFY_FAILS(s["[5]"].setValue("\xfe"), "UTF-8");
        const auto before = nlohmann::json::to_cbor(json);
        for (std::size_t i = 0; i < json.size(); ++i) {
            IQ_VERIFY_OK(s[""].element(i).setText("1"));
            IQ_VERIFY_OK(s.undo());
        }
        QVERIFY(nlohmann::json::to_cbor(json) == before);
    }

    void binaryDataIsKept()
    {
        nlohmann::json json{{"list", {nlohmann::json::binary({1, 2}), 1}}, {"n", 1}};
        const nlohmann::json before = json;
        Bench bench(json);
        bench.view().expandAll();
        bench.enter("n", u"2"_s);
        bench.enter("list[1]", u"2"_s);
        QCOMPARE(bench.stack().count(), 2);
        bench.stack().setIndex(0);
        Session s(Target::borrow(json));
        IQ_VERIFY_FAILS(s["list[0]"].setText("1"), "binary");
        IQ_VERIFY_OK(s[""].removeKey("list"));
        IQ_VERIFY_OK(s.undo());
        QVERIFY(json == before);
    }

    void largeAndDeepDocumentsAreEdited()
    {
        nlohmann::json json{
            {"deep", nlohmann::json::parse(std::string(2000, '[') + std::string(2000, ']'))}};
        for (int i = 0; i < 20'000; ++i)
            json["wide"]['k' + std::to_string(i)] = i;
        const nlohmann::json before = json;
        Bench bench;
        bench.dropModelTester();
        bench.select(json);
        bench.enter("wide.k9999", u"1"_s);
        QCOMPARE(json["wide"]["k9999"].get<int>(), 1);
        bench.stack().undo();
        Session s(Target::borrow(json));
        IQ_VERIFY_FAILS(s["deep"].setText("null"), "deep");
        IQ_VERIFY_OK(s["wide"].clear());
        IQ_VERIFY_OK(s.undo());
        QVERIFY(json == before);
    }

    void keysThatAFileUsesItselfAreSaved()
    {
        for (const char* key : {"$bytes", "$type", "$value", "$ref", "$version", ""}) {
            const nlohmann::json object = nlohmann::json::object({{key, "AA=="}});
            const configs::Plugin plugin{1, object, object};
            configs::Plugin loaded;
            IQ_VERIFY_OK(Session::strictly(fromJson(toJson(&plugin), &loaded)));
            IQ_COMPARE_TEXT(loaded.settings.dump(), object.dump());
            IQ_COMPARE_TEXT(loaded.extra.value_or(0).dump(), object.dump());
        }
    }

    void aMemberIsACellAndFitsItsSchema()
    {
        const nlohmann::json settings = nlohmann::json::parse(documents::sample);
        const configs::Plugin plugin{1, settings, 2};
        JsonSchema schema;
        IQ_VERIFY_OK(schema.load(toJsonSchema(typeOf<configs::Plugin>())));
        QVERIFY(schema.validate(toJson(&plugin)).empty());

        const nlohmann::json values[] = {
            settings,
            "12",
            12,
            "a, b",
            "",
            "None",
            "=1",
            true,
            nullptr,
            nlohmann::json::object(),
            nlohmann::json::array(),
            nlohmann::json::array({nullptr, "1", nlohmann::json::object()})};
        for (const TableFormat format : {TableFormat::Csv, TableFormat::Json}) {
            for (const nlohmann::json& value : values)
                checkSavedInTable({1, value, std::optional(value)}, format);
        }
    }

    void aNullIsDuplicated()
    {
        nlohmann::json json = nlohmann::json::parse("[null,{\"m\":null}]");
        Session s(Target::borrow(json));
        IQ_VERIFY_OK(s[""].duplicate(1));
        IQ_VERIFY_OK(s[""].duplicate(0));
        IQ_COMPARE_TEXT(json.dump(), "[null,null,{\"m\":null},{\"m\":null}]");
    }

    void theGridSaysThatItHasNoColumnsForADocument()
    {
        nlohmann::json json = nlohmann::json::parse("[{\"a\":1}]");
        TableEditor grid;
        IQ_VERIFY_FAILS(grid.setTable(&json), "array of structs");
    }

    void scriptsReadAndWrite()
    {
        nlohmann::json json{{"ports", {80}}, {"count", 1}};
        Session s(Target::borrow(json));
        IQ_VERIFY_OK(Script("count += ports[0]; arrayAdd(ports, count)").run(s.session));
        IQ_COMPARE_TEXT(json.dump(), "{\"count\":81,\"ports\":[80,81]}");
        IQ_VERIFY_OK(s.undo());
        IQ_COMPARE_TEXT(json.dump(), "{\"count\":1,\"ports\":[80]}");
    }

    void aMemberIsSavedAsTheJsonThatItIs()
    {
        configs::Plugin plugin{
            1, {{"$ref", "x"}, {"big", 18446744073709551615ULL}, {"n", nullptr}}, nlohmann::json()};
        const std::string saved = toJson(&plugin);
        QVERIFY2(saved.find("\"big\": 18446744073709551615") != std::string::npos, saved.c_str());
        configs::Plugin loaded;
        IQ_VERIFY_OK(Session::strictly(fromJson(saved, &loaded)));
        IQ_COMPARE_TEXT(loaded.settings.dump(), plugin.settings.dump());
        QVERIFY(loaded.extra && loaded.extra->is_null());

        configs::Plugin pasted;
        IQ_VERIFY_OK(Session(Target::borrow(pasted))["settings"].setValue(plugin.settings));
        IQ_COMPARE_TEXT(pasted.settings.dump(), plugin.settings.dump());
        pasted.settings = 1;
        IQ_VERIFY_OK(Session(Target::borrow(pasted))[""].setText(
            Value::of(configs::Plugin{2, plugin.settings, {}}).text()));
        IQ_COMPARE_TEXT(pasted.settings.dump(), plugin.settings.dump());
    }
};

IQ_TEST_CLASS(NlohmannTest);
#include "nlohmanntest.moc"
