#include "configs.h"
#include "support/session.h"

#include <inspeqt/adapters/nlohmann.h>
#include <inspeqt/json.h>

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
        while (s.position > 0) {
            IQ_VERIFY_OK(s.undo());
            IQ_COMPARE_TEXT(json.dump(), states[s.position]);
        }
        while (s.position < s.records.size()) {
            IQ_VERIFY_OK(s.redo());
            IQ_COMPARE_TEXT(json.dump(), states[s.position]);
        }
    }

private Q_SLOTS:
    void everyOperationIsUndone() { checkEveryOperationAndItsUndo<nlohmann::json>(); }
    void anOrderedObjectKeepsItsOrder() { checkEveryOperationAndItsUndo<nlohmann::ordered_json>(); }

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
